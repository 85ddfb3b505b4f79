//! A verdict in sixteen bytes, and the test of whether it answers a question.
//!
//! Two bit planes, `odd` and `far`, spell the owner of each deciding card in bits 1 to 13 of its suit's lane.
//! In `odd`, a set bit just below them says where they end. The bits of `far` that are left over, three a
//! lane, are set for each need from 1 to 12 that the verdict does not answer.

use crate::node::{DECK, LANES, Node, Verdict};

const CARDS: u64 = DECK << 1;
/// In `odd`.
const MADE: u64 = 1 << 63;

/// For each need, its bit and those of all lower needs.
const UP_TO: [u64; 16] = {
    let (mut up_to, mut spare, mut need) = ([0; 16], !CARDS, 1);
    while need <= 12 {
        spare &= spare - 1;
        up_to[need] = !CARDS ^ spare;
        need += 1;
    }
    up_to
};

/// A position and a need.
#[derive(Clone, Copy)]
pub struct Question {
    pub shape: u64,
    odd: u64,
    far: u64,
    need: usize,
    /// The need's own bit in `far`.
    need_bit: u64,
}

impl Question {
    /// `need` is from 1 to 12.
    #[inline(always)]
    pub fn new(node: &Node, need: i32) -> Self {
        let [_, second, third, fourth] = node.hands;
        let need = need as usize & 15;
        let need_bit = UP_TO[need] ^ UP_TO[need.wrapping_sub(1) & 15];
        Self { shape: node.shape, odd: (second | fourth) << 1, far: (third | fourth) << 1, need, need_bit }
    }
}

/// The deciding cards of a pattern's `odd` plane.
#[inline(always)]
fn deciding(odd: u64) -> u64 {
    !(odd ^ (odd - LANES)) & CARDS
}

/// Patterns side by side in one cache line, to be compared at once.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row {
    odd: [u64; Row::WIDTH],
    far: [u64; Row::WIDTH],
}

impl Row {
    pub const WIDTH: usize = 4;
    /// Answers no need.
    pub const EMPTY: Self = Self { odd: [LANES; Row::WIDTH], far: [!CARDS; Row::WIDTH] };

    /// A row that is out of use holds the index of the next such row.
    pub fn link(&mut self) -> &mut u64 {
        &mut self.odd[0]
    }

    #[inline(always)]
    pub fn set(&mut self, i: usize, question: &Question, verdict: Verdict) {
        let ranks = verdict.ranks << 1;
        let ends = ranks | LANES << 14;
        // A need that is made answers all lower ones, and one that fails all higher ones.
        let (made, unanswered) =
            if verdict.made { (MADE, !CARDS ^ UP_TO[question.need]) } else { (0, UP_TO[question.need - 1]) };
        self.odd[i] = question.odd & ranks | (ends >> 1 & !ends) | made;
        self.far[i] = question.far & ranks | unanswered;
    }

    #[inline(always)]
    pub fn verdict(&self, i: usize) -> Verdict {
        Verdict { made: self.odd[i] & MADE != 0, ranks: deciding(self.odd[i]) >> 1 }
    }

    #[inline(always)]
    pub fn swap(&mut self, i: usize, other: &mut Row, j: usize) {
        std::mem::swap(&mut self.odd[i], &mut other.odd[j]);
        std::mem::swap(&mut self.far[i], &mut other.far[j]);
    }

    /// A bit for each pattern that answers `question`.
    #[inline(always)]
    pub fn matches(&self, question: &Question) -> u32 {
        let mut found = 0;
        for (i, (odd, far)) in self.odd.into_iter().zip(self.far).enumerate() {
            let owners = ((odd ^ question.odd) | (far ^ question.far)) & deciding(odd);
            found |= u32::from(owners | far & question.need_bit == 0) << i;
        }
        found
    }

    /// [`Row::matches`], spelt out because the compiler does not reliably find it.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn matches_avx2(&self, question: &Question) -> u32 {
        use std::arch::x86_64::*;
        let all = |bits: u64| _mm256_set1_epi64x(bits as i64);
        let load = |[a, b, c, d]: [u64; 4]| _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64);
        let (odd, far) = (load(self.odd), load(self.far));
        let deciding =
            _mm256_andnot_si256(_mm256_xor_si256(odd, _mm256_sub_epi64(odd, all(LANES))), all(CARDS));
        let owners = _mm256_or_si256(
            _mm256_xor_si256(odd, all(question.odd)),
            _mm256_xor_si256(far, all(question.far)),
        );
        let wrong = _mm256_or_si256(
            _mm256_and_si256(owners, deciding),
            _mm256_and_si256(far, all(question.need_bit)),
        );
        _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(wrong, all(0)))) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plain test's answer, which must also be the vector one's.
    fn answers(row: &Row, hands: [u64; 4], need: i32) -> bool {
        let question = Question::new(&Node::new(hands), need);
        #[cfg(target_arch = "x86_64")]
        if crate::processor::has_avx2() {
            // SAFETY: just checked.
            assert_eq!(unsafe { row.matches_avx2(&question) }, row.matches(&question));
        }
        row.matches(&question) != 0
    }

    #[test]
    fn a_pattern_answers_its_own_top_cards_and_weaker_needs() {
        let [ace, king, queen, jack] = [12, 11, 10, 9].map(|rank| 1 << rank);
        let (hands, ranks) = ([king, ace, queen, jack], ace | king);
        for (made, need, i) in (1..=12).flat_map(|need| [(true, need, 0), (false, need, 3)]) {
            let (mut row, question) = (Row::EMPTY, Question::new(&Node::new(hands), need));
            row.set(i, &question, Verdict { made, ranks });
            let found = row.verdict(i);
            assert_eq!((found.made, found.ranks), (made, ranks));
            for asked in 1..=12 {
                let follows = if made { asked <= need } else { asked >= need };
                assert_eq!(answers(&row, [king, ace, jack, queen], asked), follows);
                assert!(!answers(&row, [queen, ace, king, jack], asked));
            }
        }
    }
}
