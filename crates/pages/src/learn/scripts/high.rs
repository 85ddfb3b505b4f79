use super::*;

pub const SCRIPT: Script = Script {
    title: "Playing high",
    summary: "How to win more than your share of tricks.",
    opening: &[
        "When someone has granded, both sides want tricks. Aces win by themselves. The skill is in making your other cards win too.",
        "A few old sayings will take you a long way. We will try them in the first tricks of three hands.",
    ],
    closing: "Lead your long suit, and return your partner’s. Play second hand low and third hand high, and win as cheaply as you can.",
    points_the_way: false,
    examples: &[
        Example {
            deal: "S:QJT83.A6.K74.952 954.9852.JT6.J87 762.743.A952.QT4 AK.KQJT.Q83.AK63",
            dealer: West,
            start: Start::Grand(East),
            steps: &[
                Step {
                    trick: "SQ S4 S2 SK",
                    principle: Some(TopOfSequence),
                    prompt: "Bruno granded, so you lead. Choose your longest suit. If it has a run of big cards, called a sequence, lead the top one.",
                    praise: "Your queen cost Bruno his king, and it tells Tilda that you have the jack. Once the ace goes too, your spades are winners.",
                    replies: &[
                        (
                            "SJ ST",
                            "That would work as well, but the top card tells Tilda what you hold. Lead the queen.",
                        ),
                        (
                            "S8 S3",
                            "The right suit! But a small spade lets them win with the nine. Make them spend the ace or king.",
                        ),
                        (
                            "HA",
                            "Keep that ace. It will win you the lead later, when your long suit is ready.",
                        ),
                    ],
                    otherwise: "Which suit do you have most of? That is where small cards can grow into winners.",
                    ..Step::BLANK
                },
                Step {
                    trick: "D3 D4 DT DA",
                    principle: Some(SecondHandLow),
                    prompt: "Bruno leads a small diamond. You are second to play, and your partner will play last.",
                    praise: "Tilda took care of it, and you still have your king. When you play second, you can leave the work to your partner.",
                    replies: &[("D7", "Nearly. The seven cannot win either, so spend your very smallest.")],
                    otherwise: "Magnus plays after you, and might have the ace for your king. Play small, and let Tilda see what he does.",
                    ..Step::BLANK
                },
                Step {
                    trick: "S7 SA S3 S5",
                    principle: Some(SaveHighCards),
                    prompt: "Tilda leads your spades again, and out comes Bruno’s ace.",
                    praise: "When you cannot win, play your smallest. Now the ace and the king of spades are both gone.",
                    otherwise: "Nothing beats the ace, so save that card for later.",
                    ..Step::BLANK
                },
                Step {
                    trick: "HK HA H2 H3",
                    principle: Some(TakeTheTrick),
                    prompt: "Bruno leads the king of hearts. Your spades are ready to win, if only you had the lead.",
                    praise: "Second hand low is for small cards. An ace is made to catch a king, and now the lead is yours.",
                    otherwise: "Bruno’s king would win, and he would lead again. This is the moment that you kept your ace for.",
                    ..Step::BLANK
                },
                Step {
                    trick: "SJ S9 S6 C3",
                    also: "ST",
                    principle: Some(CashWinners),
                    prompt: "You may never have the lead again. What will you do with it?",
                    praise: "That was the last spade that they had. Your other two will win as well: three tricks from a suit with no ace or king.",
                    replies: &[(
                        "S8",
                        "The right suit, but the nine has not been played yet. Start from the top.",
                    )],
                    otherwise: "They would win that, and your spades might never be played. Take your sure tricks now.",
                },
            ],
        },
        Example {
            deal: "S:862.K83.975.J964 AKJ.Q52.AKJ4.K87 Q74.AJ764.83.Q32 T953.T9.QT62.AT5",
            dealer: East,
            start: Start::Grand(West),
            steps: &[
                Step {
                    trick: "H6 H9 HK H2",
                    principle: Some(ThirdHandHigh),
                    prompt: "A new hand, and Magnus granded. Tilda leads a small heart. You are third to play, and your side’s last chance.",
                    praise: "Your king wins. Even if Magnus had beaten it, it would have cost him the ace, and that helps Tilda’s hearts.",
                    otherwise: "That does not even beat Bruno’s nine. Your partner has played already, so it is up to you.",
                    ..Step::BLANK
                },
                Step {
                    trick: "H8 H5 HJ HT",
                    also: "H3",
                    principle: Some(ReturnPartnersSuit),
                    prompt: "Now you lead. Your own cards are poor, but Tilda chose hearts for a reason.",
                    praise: "Hearts are Tilda’s long suit, and she is glad to see them again. Two partners working on one suit get there sooner.",
                    otherwise: "Starting a new suit often helps the other side. Which suit did your partner lead?",
                    ..Step::BLANK
                },
            ],
        },
        Example {
            deal: "S:AK7.KQ62.K84.AQ5 Q4.A7.T762.K9732 JT8.9543.AJ53.84 96532.JT8.Q9.JT6",
            dealer: North,
            start: Start::Grand(South),
            steps: &[Step {
                trick: "C3 C4 CT CQ",
                principle: Some(WinCheaply),
                prompt: "One more hand, and this time you granded. You play last to this trick, so you can see just what it takes.",
                praise: "The queen is enough, and your ace will win another trick later. That makes two tricks in clubs.",
                replies: &[(
                    "CA",
                    "The ace wins, but so would a smaller card. Then you would still have the ace.",
                )],
                otherwise: "That lets Bruno’s ten win. You can beat it.",
                ..Step::BLANK
            }],
        },
    ],
};
