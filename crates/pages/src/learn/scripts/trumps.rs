use super::*;

pub const SCRIPT: Script = Script {
    title: "Trumps",
    summary: "Classic Whist, where one suit beats all the others.",
    opening: &[
        "In classic Whist nobody bids, and you always want tricks. The dealer’s last card is turned up, and its suit is trumps.",
        "Any trump beats any card of another suit. You must still follow suit if you can. If you cannot, you may play a trump: that is called trumping, or ruffing.",
    ],
    closing: "With many trumps, lead them. With few, save them for trumping, and help your partner to do the same.",
    points_the_way: false,
    examples: &[
        Example {
            deal: "S:A5.AKQ83.KQJ4.72 QJ.T62.T987.KQ65 862.75.A32.AJT93 KT9743.J94.65.84",
            dealer: East,
            start: Start::Turned("H4"),
            steps: &[
                Step {
                    trick: "HA H2 H5 H4",
                    principle: Some(DrawTrumps),
                    prompt: "Hearts are trumps, and you have five. Lead them from the top, so that the others have none left to trump your good cards with.",
                    praise: "Everyone had to follow with a trump. Count them: there are 13, you began with five, and three more have just gone.",
                    replies: &[(
                        "H8 H3",
                        "The right suit, but a small one gives away a trick. Start from the top.",
                    )],
                    otherwise: "Your other suits can wait. They are safer once the trumps are gone.",
                    ..Step::BLANK
                },
                Step {
                    trick: "HK H6 H7 H9",
                    also: "HQ",
                    principle: Some(DrawTrumps),
                    prompt: "Five trumps are still in the other hands. What now?",
                    praise: "Only two are left, and one more round should fetch them. This is called drawing trumps.",
                    replies: &[(
                        "H8 H3",
                        "The jack, ten and nine are still out. Use a trump that is sure to win.",
                    )],
                    otherwise: "They could still trump your winners. Finish the job that you began.",
                },
            ],
        },
        Example {
            deal: "S:963.J8542.7.Q863 A742.Q76.JT53.K4 KJ5.AK3.9862.AJT QT8.T9.AKQ4.9752",
            dealer: North,
            start: Start::Turned("S5"),
            steps: &[
                Step {
                    trick: "DK D7 D3 D2",
                    prompt: "A new hand, with spades as trumps. Bruno leads a diamond. You have one, so you must play it.",
                    praise: "Bruno wins that one. But now you are out of diamonds.",
                    ..Step::BLANK
                },
                Step {
                    trick: "DA S3 D5 D6",
                    also: "S6",
                    principle: Some(Ruff),
                    prompt: "Here comes Bruno’s ace of diamonds. Can anything beat it?",
                    praise: "Your little trump beats his ace! With only a few small trumps, that is the way to make them win.",
                    replies: &[(
                        "S9",
                        "A trump, yes! But Magnus very likely has a diamond to follow with, so your smallest will do.",
                    )],
                    otherwise: "That only throws a card away. You have no diamonds, so you may play a trump: a spade.",
                },
            ],
        },
        Example {
            deal: "S:J8642..Q9753.K84 T97.J974.AT4.Q96 Q3.AKQ52.J86.T52 AK5.T863.K2.AJ73",
            dealer: West,
            start: Start::Turned("C6"),
            steps: &[Step {
                trick: "HA H3 S2 H4",
                also: "S4 S6 S8 D3 D5 D7",
                principle: Some(WasteNoTrump),
                prompt: "Clubs are trumps in this hand. You have no hearts at all, so you could trump this. But look who is winning.",
                praise: "Tilda’s ace takes the trick by itself, and you still have all three trumps.",
                replies: &[(
                    "CK C8 C4",
                    "That ace is your partner’s! The trick is yours already, so save the trump.",
                )],
                otherwise: "Right not to trump. But that card could be useful, so throw a smaller one.",
            }],
        },
        Example {
            deal: "S:J74.962.AK853.T5 AT96.Q85.JT72.Q6 Q83.AKJT.4.J9842 K52.743.Q96.AK73",
            dealer: East,
            start: Start::Turned("S2"),
            steps: &[
                Step {
                    trick: "DA D2 D4 D6",
                    prompt: "The last hand, with spades as trumps. Take your big diamonds early, before anyone can trump them. Lead the ace.",
                    praise: "Everyone followed suit.",
                    replies: &[(
                        "D8 D5 D3",
                        "With trumps about, the ace and king may not win later. Lead the ace now.",
                    )],
                    otherwise: "Your best cards are in diamonds. Lead the ace.",
                    ..Step::BLANK
                },
                Step {
                    trick: "DK D7 C2 D9",
                    prompt: "Now the king, and keep an eye on Tilda.",
                    praise: "Tilda threw a club, so she has no more diamonds.",
                    otherwise: "Your king of diamonds is the highest left. Take that trick while you can.",
                    ..Step::BLANK
                },
                Step {
                    trick: "D3 DT S3 DQ",
                    also: "D5 D8",
                    principle: Some(GivePartnerARuff),
                    prompt: "You have no winners left. How can you help Tilda to take a trick?",
                    praise: "Your small diamond became a trick, and Bruno’s queen fell under Tilda’s trump.",
                    replies: &[(
                        "SJ S7 S4",
                        "That would take away a trump that Tilda could win with. Lead the suit that she is out of.",
                    )],
                    otherwise: "Lead the suit that Tilda is out of, and she can play a trump on it.",
                },
            ],
        },
    ],
};
