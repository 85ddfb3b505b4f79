use super::*;

pub const SCRIPT: Script = Script {
    title: "Your first hand",
    summary: "Play one whole hand, with a word of advice at every card.",
    opening: &[
        "Four people play Whist, in two pairs. Tilda, across the table, is your partner. Magnus and Bruno play against you.",
        "Everyone has 13 cards. The ace is highest, then the king, queen, jack, ten, and so on down to the two.",
        "We will play one hand together. The card to play will stand up out of your hand, and nothing can go wrong.",
    ],
    closing: "That is the whole game: bid, follow suit, and count the tricks. A match goes on, hand after hand, until one side has 13 points.",
    points_the_way: true,
    examples: &[Example {
        deal: "S:A83.AK4.KQJT5.72 J75.Q9752.83.K96 K64.863.742.A853 QT92.JT.A96.QJT4",
        dealer: East,
        start: Start::Grand(South),
        steps: &[
            Step {
                prompt: "First everyone bids. Grand says “I want to win cards”, and Low says “I want to avoid them”. You have aces and kings, so press Grand.",
                praise: "A black card means grand, and a red one low. One grand is enough: this hand is played high, and both sides try to win.",
                otherwise: "Low is for a hand of small cards. Yours is full of big ones, so press Grand.",
                ..Step::BLANK
            },
            Step {
                trick: "H5 H3 HT HK",
                prompt: "Magnus began with a heart, so everyone must play a heart. That is called following suit. The highest one wins: play your king.",
                praise: "Those four cards are a trick, and your king has taken it. There are 13 tricks in a hand. Your side needs seven.",
                replies: &[("H4", "The four is allowed, but Bruno’s ten would beat it. Try the king.")],
                ..Step::BLANK
            },
            Step {
                trick: "DK D3 D2 DA",
                prompt: "Whoever takes a trick starts the next, with any card. That is called leading. You have many diamonds, so lead the king.",
                praise: "Bruno’s ace took that one, and no harm done. With the ace gone, your diamonds are the highest left.",
                otherwise: "You may lead any card, but your longest suit is usually best. Try the king of diamonds.",
                ..Step::BLANK
            },
            Step {
                trick: "HJ HA H2 H6",
                prompt: "Bruno won, so he leads: the jack of hearts. Play goes round to the left, and you are next. Take it with your ace.",
                praise: "Nothing beats an ace. That is two tricks for your side, counted at the top beside “Us”.",
                otherwise: "The four would let them keep the lead. Play the ace, and then you can enjoy your diamonds.",
                ..Step::BLANK
            },
            Step {
                trick: "DQ D8 D4 D6",
                prompt: "The ace and king of diamonds are gone, so nobody can beat your queen. Lead it.",
                praise: "Three tricks. It pays to remember which big cards have been played.",
                otherwise: "Your diamonds are all winners now. Lead the queen of diamonds.",
                ..Step::BLANK
            },
            Step {
                trick: "DJ C6 D7 D9",
                prompt: "Now lead the jack of diamonds, and watch what Magnus does.",
                praise: "Magnus has no diamonds left, so he may play any card. But a card of another suit never wins the trick.",
                otherwise: "Keep going with your winners: lead the jack of diamonds.",
                ..Step::BLANK
            },
            Step {
                trick: "DT S5 C3 S2",
                prompt: "Nobody else has a diamond now. Lead the ten.",
                praise: "All three had to throw a card away. That is called discarding.",
                otherwise: "Every diamond that you lead wins a trick. Try the ten.",
                ..Step::BLANK
            },
            Step {
                trick: "D5 S7 C8 C4",
                principle: Some(CashWinners),
                prompt: "Even your little five of diamonds will win. Try it.",
                praise: "That is why a long suit is worth having. Six tricks!",
                otherwise: "If you leave it for later, you may never get to lead it. Play the five of diamonds now.",
                ..Step::BLANK
            },
            Step {
                trick: "SA SJ S4 S9",
                prompt: "One more trick makes seven. Lead the ace of spades.",
                praise: "Seven tricks, so the hand is yours. The seventh trick is worth a point, and so is each one after it.",
                otherwise: "Make sure of the seventh trick first: lead the ace of spades.",
                ..Step::BLANK
            },
            Step {
                trick: "S3 C9 SK ST",
                prompt: "You have no winners left, but your partner may. Lead the three of spades.",
                praise: "Tilda had the king! Partners add their tricks together, so that makes eight.",
                replies: &[(
                    "S8",
                    "The eight would do about as well. So that we can go on together, play the three.",
                )],
                otherwise: "That may turn out well too. This time, try the three of spades.",
                ..Step::BLANK
            },
            Step {
                trick: "CA CT C2 CK",
                principle: Some(SaveHighCards),
                prompt: "Tilda leads the ace of clubs. When your partner is winning, play a small card: the two.",
                praise: "Nine tricks. You and Tilda are a good team.",
                otherwise: "Tilda’s ace wins anyway, so give it your smallest: the two.",
                ..Step::BLANK
            },
            Step {
                trick: "C5 CJ C7 H7",
                prompt: "Clubs again. You have only one, so you must play it.",
                praise: "Bruno’s jack takes the trick. You cannot win them all.",
                ..Step::BLANK
            },
            Step {
                trick: "CQ H4 H9 H8",
                prompt: "Bruno leads a club, and you have none. Throw away the card that you need least: the four of hearts.",
                praise: "When you cannot follow suit, you cannot win, so a small card goes.",
                otherwise: "Neither card is likely to win. Keep the bigger one all the same, and throw the four of hearts.",
                ..Step::BLANK
            },
            Step {
                trick: "SQ S8 HQ S6",
                prompt: "The last trick. Play your last card.",
                praise: "You and Tilda took nine tricks. The first six earn nothing, and the other three earn a point each: 3 points to you.",
                ..Step::BLANK
            },
        ],
    }],
};
