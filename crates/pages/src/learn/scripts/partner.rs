use super::*;

pub const SCRIPT: Script = Script {
    title: "What your partner’s cards mean",
    summary: "Read a computer partner’s leads and signals, and answer them.",
    opening: &[
        "Partners may not talk about their cards, but the cards that they choose say a good deal.",
        "Tilda, Lumi, Otto, Saga and Aurora all keep the same customs, and read your cards by them too. Pip, Bruno and Magnus go their own way.",
    ],
    closing: "A first lead shows a long suit. A big card promises the one below it. High and then low asks for trumps, though only Tilda asks: the others just answer. And a discard is simply a card that your partner can spare.",
    points_the_way: false,
    examples: &[
        Example {
            deal: "S:A94.J72.9653.T84 Q6.AKQ4.AK2.Q975 KJ852.85.J87.K62 T73.T963.QT4.AJ3",
            dealer: East,
            start: Start::Grand(West),
            steps: &[
                Step {
                    trick: "S5 S3 SA S6",
                    principle: Some(ThirdHandHigh),
                    prompt: "Tilda’s first lead is from her longest suit. A small card is her fourth highest, so she has three spades above this five. Help her.",
                    praise: "Your ace wins, and it is out of the way of Tilda’s long spades.",
                    otherwise: "Magnus plays last, and could win that cheaply. Tilda is counting on your highest.",
                    ..Step::BLANK
                },
                Step {
                    trick: "S9 SQ SK S7",
                    principle: Some(ReturnPartnersSuit),
                    prompt: "Lead her suit back. The custom is to lead the higher of two cards left, and the lowest of three or more.",
                    praise: "Her king catches the queen. Your nine tells her that you have one more at most, and she will return your suits in the same way.",
                    replies: &[(
                        "S4",
                        "The right suit. But the four would tell her that you have several more. From two, lead the higher.",
                    )],
                    otherwise: "Tilda asked for spades by leading them. Give her one.",
                    ..Step::BLANK
                },
            ],
        },
        Example {
            deal: "S:J852.974.K763.85 AKQ.AKQ5.A95.KQ4 764.83.QJT84.A63 T93.JT62.2.JT972",
            dealer: North,
            start: Start::Grand(West),
            steps: &[Step {
                trick: "DQ D2 D3 DA",
                also: "D6 D7",
                principle: Some(TrustPartner),
                prompt: "A new hand. When Tilda starts with a big card, it is the top of a sequence. So her queen promises the jack, and usually the ten.",
                praise: "Her queen was as good as your king, and it drove out the ace. All the diamonds that are left belong to your side.",
                otherwise: "Only the ace can beat her queen, and it would beat your king too. Let her card do the work.",
                ..Step::BLANK
            }],
        },
        Example {
            deal: "S:J852.A74.963.AK5 AKQ.KQJ5.AK2.984 764.83.J85.QJT63 T93.T962.QT74.72",
            dealer: South,
            start: Start::Grand(West),
            steps: &[Step {
                trick: "CQ C2 CK C4",
                also: "CA",
                principle: Some(Unblock),
                prompt: "Another hand, and another queen from a long suit. But this time you have just three clubs, and the big ones could get in her way.",
                praise: "Now play your other big club, and then the five to Tilda’s jack. She will be in the lead, with clubs to spare.",
                otherwise: "Usually you leave partner’s winner alone. But then you would win the next two clubs, with no small one left to lead back to her.",
                ..Step::BLANK
            }],
        },
        Example {
            deal: "S:953.J74.862.AK64 K862.85.AJ53.QT7 A4.AKQT2.KQ7.952 QJT7.963.T94.J83",
            dealer: East,
            start: Start::Turned("H3"),
            steps: &[
                Step {
                    trick: "CA C7 C5 C3",
                    prompt: "Now a hand of classic Whist, with hearts as trumps. Lead your ace of clubs, and notice which club Tilda plays.",
                    praise: "Tilda played the five. Remember it.",
                    otherwise: "This time, begin with the ace of clubs.",
                    ..Step::BLANK
                },
                Step {
                    trick: "CK CT C2 C8",
                    prompt: "Now lead the king of clubs, and watch Tilda again.",
                    praise: "First the five, then the two. She could have played the two first, so she did that on purpose. It is a call for trumps.",
                    otherwise: "Take your other sure trick first: the king of clubs.",
                    ..Step::BLANK
                },
                Step {
                    trick: "HJ H5 H2 H3",
                    principle: Some(AnswerTheCall),
                    prompt: "Tilda calls when she has five trumps, and wants them led. With three or fewer, answer with your highest.",
                    praise: "Just what she wanted. You can call too: play a needlessly high card, then a lower one, and your partner will lead trumps.",
                    replies: &[(
                        "H7 H4",
                        "A trump, good. From three or fewer lead the highest, so that she can save her own big ones.",
                    )],
                    otherwise: "Tilda has asked for trumps, and those are hearts.",
                    ..Step::BLANK
                },
            ],
        },
    ],
};
