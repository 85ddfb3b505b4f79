"""Times the solver beside DDS: one thread each, the same random deals turn about, empty tables, CPU time.

    pip install endplay
    python3 crates/solver/benches/beside_dds.py [DEALS] [LOW_DEALS] [SEED]
"""

import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median

from endplay import _dds
from endplay.types import Deal, Denom, Player


def random_deal(rng):
    pack = rng.sample(range(52), 52)
    hands = [sorted(pack[seat::4]) for seat in range(4)]
    return "N:" + " ".join(
        ".".join("".join("AKQJT98765432"[card % 13] for card in hand if card // 13 == suit) for suit in range(4))
        for hand in hands
    )


def ask_dds(text, trump):
    """North-South's tricks with North on lead, and the milliseconds. DDS empties its table for a new deal."""
    deal = Deal(text, first=Player.north, trump=trump)
    answer = _dds.futureTricks()
    start = time.process_time()
    # The most tricks, and one card that takes them: the least that DDS can be asked for.
    _dds.SolveBoard(deal._data, -1, 1, 1, answer, 0)
    return answer.score[0], (time.process_time() - start) * 1e3


def ask_whist(whist, kind, text):
    print(kind, text, file=whist.stdin, flush=True)
    tricks, ms = whist.stdout.readline().split()
    return int(tricks), float(ms)


def describe(name, times):
    print(f"{name:<16} {len(times):>6} {mean(times):>9.2f} {median(times):>10.2f} {max(times):>9.1f}")


def main(count=500, low_count=200, seed=1):
    rng = random.Random(seed)
    deals = [random_deal(rng) for _ in range(count)]
    _dds.SetMaxThreads(1)
    command = ["cargo", "bench", "-q", "-p", "whist-solver", "--bench", "solve", "--", "--ask"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    print("solver            deals   mean ms  median ms    max ms")
    with subprocess.Popen(command, cwd=Path(__file__).parent, **pipes) as whist:
        for kind, trump in [("no-trumps", Denom.nt), ("trumps", Denom.spades)]:
            ours, dds = [], []
            for deal in deals:
                (tricks, ms), (dds_tricks, dds_ms) = ask_whist(whist, kind, deal), ask_dds(deal, trump)
                if tricks != dds_tricks:
                    sys.exit(f"{deal}, {kind}: whist says {tricks} and DDS {dds_tricks}")
                ours.append(ms)
                dds.append(dds_ms)
            describe(f"DDS {kind}", dds)
            describe(f"whist {kind}", ours)
            by_mean, by_median = mean(dds) / mean(ours), median(dds) / median(ours)
            print(f"  {by_mean:.2f} times as fast as DDS by mean, {by_median:.2f} by median", flush=True)
        # DDS is timed again, so that both meet the same load on the machine.
        turns = [(*ask_whist(whist, "low", deal), ask_dds(deal, Denom.nt)[1]) for deal in deals[:low_count]]
        tricks, low, dds = zip(*turns)
        describe("DDS no-trumps", dds)
        describe("whist low", low)
        print(f"  {median(low) / median(dds):.1f} times DDS's no-trump median; gave up on {tricks.count(-1)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
