use super::*;

pub const SCRIPT: Script = Script {
    title: "Playing low",
    summary: "How to lose tricks, and be rid of your big cards.",
    opening: &[
        "When all four bid low, the side with fewer tricks wins. Six tricks earn 1 point, five earn 2, and so on.",
        "The highest card of the suit still takes the trick. So your big cards are the danger, and your small ones are precious.",
    ],
    closing: "Play the biggest card that loses. If your side must win, win with your highest. Keep your twos and threes for the end.",
    points_the_way: false,
    examples: &[
        Example {
            deal: "S:K93.Q842.J65.A73 762.A97.KT43.J95 A854.K63.Q872.KQ QJT.JT5.A9.T8642",
            dealer: West,
            start: Start::Low,
            steps: &[
                Step {
                    trick: "S4 ST S9 S7",
                    principle: Some(DuckHigh),
                    prompt: "Bruno’s ten is winning. Let him have the trick. Two of your spades stay under it: which can you better spare?",
                    praise: "Playing under is called ducking. The nine might have won a trick later, and now it is safely gone.",
                    replies: &[(
                        "S3",
                        "The three loses, but it would lose at any time. Use this chance to be rid of a bigger card.",
                    )],
                    otherwise: "The king would take the trick, and in a low hand you do not want it.",
                    ..Step::BLANK
                },
                Step {
                    trick: "HT H8 H9 H6",
                    principle: Some(DuckHigh),
                    prompt: "Bruno leads the ten of hearts. Try the same again.",
                    praise: "Just under, and everyone else ducked too. You still have the four and the two for harder times.",
                    replies: &[("HQ", "The queen is higher than the ten, so it might well win.")],
                    otherwise: "That is safe, but so is a bigger heart. Save the smallest for when you need them.",
                    ..Step::BLANK
                },
            ],
        },
        Example {
            deal: "S:AQT.K75432.K97.4 8764.QJT.J43.J83 KJ95.98.AT2.Q765 32.A6.Q865.AKT92",
            dealer: South,
            start: Start::Low,
            steps: &[
                Step {
                    trick: "D4 D2 D6 DK",
                    principle: Some(WinHigh),
                    prompt: "A new hand. You play last, and all your diamonds are higher than these. The trick is yours, like it or not.",
                    praise: "It is one trick whichever card takes it, so the king is the one to lose. The seven may duck something later.",
                    otherwise: "That wins the trick too, and leaves you with the king, which would win another.",
                    ..Step::BLANK
                },
                Step {
                    trick: "C4 C3 C7 CA",
                    principle: Some(ShortSuit),
                    prompt: "Now you must lead. A small card is best, and better still if it is your last of its suit.",
                    praise: "Bruno had to win, so he used his ace. And you have no clubs left, which is about to be useful.",
                    replies: &[(
                        "H2 H3 H4 H5",
                        "A small heart is safe enough. But you have six of those, and only one of another suit.",
                    )],
                    otherwise: "That card might win the trick. Look for a small one that is alone in its suit.",
                    ..Step::BLANK
                },
                Step {
                    trick: "C2 SA C8 C6",
                    also: "SQ ST",
                    principle: Some(ShedDanger),
                    prompt: "Clubs again, so you may throw away any card. Which suit is most likely to win you tricks?",
                    praise: "Your spades are all big, with no small one to duck with. Throw one away at every chance.",
                    replies: &[
                        (
                            "HK",
                            "The king is big, but it has five small hearts to hide behind. Another suit has none.",
                        ),
                        ("D9 D7", "Those diamonds are a little risky, but another suit is much worse."),
                    ],
                    otherwise: "Small cards are your friends in a low hand. Throw one that could win a trick.",
                },
            ],
        },
        Example {
            deal: "S:Q63.J842.953.A73 T87.A3.T8764.J54 AJ42.QT765.J2.KQ K95.K9.AKQ.T9862",
            dealer: South,
            start: Start::Low,
            steps: &[Step {
                trick: "C5 CK CT CA",
                principle: Some(WinHigh),
                prompt: "One more hand. Poor Tilda is winning this trick with her king, and you play last.",
                praise: "The trick was your side’s already, so the ace went for nothing. Kept, it would have won another.",
                otherwise: "You can duck, but Tilda’s trick counts against you just the same. What could you be rid of for free?",
                ..Step::BLANK
            }],
        },
    ],
};
