use super::*;

pub const SCRIPT: Script = Script {
    title: "When to grand",
    summary: "Five hands to size up: play high, or play low?",
    opening: &[
        "If anyone grands, the hand is played high, and you want tricks. If all four bid low, you want to avoid them.",
        "A grand promises that you and your partner will take seven tricks or more. If you fall short, you are “set”, and the others score double.",
        "Here are five hands. Look each one over, and bid.",
    ],
    closing: "Grand with about five tricks in your own hand, or with no small cards to hide behind. When in doubt, bid low.",
    points_the_way: false,
    examples: &[
        Example {
            deal: "S:AKQ2.AK5.943.K86 J983.82.AQ62.A97 T74.QJ743.87.T32 65.T96.KJT5.QJ54",
            dealer: West,
            start: Start::Grand(South),
            steps: &[Step {
                principle: Some(CountYourTricks),
                prompt: "Count the tricks that you are sure of. An ace is one. So is a king with its ace, and a queen with both. Grand or low?",
                praise: "Three in spades and two in hearts make five, and the king of clubs may be a sixth. A partner usually brings two or three more.",
                otherwise: "Count again: the ace, king and queen of spades, and the ace and king of hearts. In a low hand those would all win tricks that you do not want.",
                ..Step::BLANK
            }],
        },
        Example {
            deal: "S:J742.953.Q632.84 AQ63.AQ.AKJ9.KQ3 T95.KT82.T5.AJT7 K8.J764.874.9652",
            dealer: North,
            start: Start::Low,
            steps: &[Step {
                principle: Some(SmallCardsGoLow),
                prompt: "A new hand. How many sure tricks do you see this time?",
                praise: "Not one. But twos, threes and fours are just what a low hand needs. All four bids are red, so this one is played low.",
                otherwise: "With no ace and no king, your partner would have to take nearly all seven tricks alone. These small cards are made for low.",
                ..Step::BLANK
            }],
        },
        Example {
            deal: "S:AKQJ75.A4.863.92 42.J96.AQJT95.J7 98.K5.K7.AT86543 T63.QT8732.42.KQ",
            dealer: East,
            start: Start::Grand(South),
            steps: &[Step {
                principle: Some(LengthMakesTricks),
                prompt: "There are plenty of small cards here. But look at those spades.",
                praise: "After four rounds of spades nobody else will have one, so the seven and five win too. Six spades and the ace of hearts make seven tricks.",
                otherwise: "Count the long suit. Once your four big spades are played, the small ones are the only spades left, and win as well.",
                ..Step::BLANK
            }],
        },
        Example {
            deal: "S:K842.A63.Q52.J73 T9.KQJ84.87.Q962 AQJ6.T52.K943.AK 753.97.AJT6.T854",
            dealer: West,
            start: Start::Low,
            steps: &[Step {
                principle: Some(EvenIsNotEnough),
                prompt: "An ace, a king, a queen and a jack: exactly your share. Played high, it could go either way.",
                praise: "Eight tricks would earn you 2 points. But if the others took eight, they would earn 4. An even chance is not enough for a grand.",
                otherwise: "It is tempting, but you have just one sure trick. If you are set, the others score double, and you have small cards in every suit for low.",
                ..Step::BLANK
            }],
        },
        Example {
            deal: "S:KJT9.QJ9.AT9.QT9 854.T853.J6.J852 A62.AK6.Q743.763 Q73.742.K852.AK4",
            dealer: North,
            start: Start::Grand(South),
            steps: &[Step {
                principle: Some(BadForLow),
                prompt: "Only one sure trick again. Before you bid, think how these cards would fare in a low hand.",
                praise: "With nothing under a nine, you would win trick after trick in a low hand. The same tens and nines are a real help in a high one.",
                otherwise: "Look for your small cards: there are none. In a low hand the others would slip under you every time.",
                ..Step::BLANK
            }],
        },
    ],
};
