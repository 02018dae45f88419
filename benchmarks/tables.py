"""Reading a long log of bets, as a ratio to Python's csv module splitting the same text."""

import csv
import random

from timing import best

from houseedge.surveillance.log_file import parse_log

ROWS = 49_000

if __name__ == "__main__":
    draw = random.Random(1)
    sizes = draw.choices((25, 100, 500), k=ROWS)
    rows = (f"{n // 400},{n // 5 % 80},P{n % 90},Banker,{size}" for n, size in enumerate(sizes))
    text = "\n".join(["shoe,hand,patron,wager,amount", *rows])
    own, baseline = best(
        lambda: parse_log(text, "log"), lambda: list(csv.reader(text.splitlines())), rounds=3
    )
    print(f"{ROWS:,} rows: {own:.2f} s of CPU, {own / baseline:.0f} times csv.reader")
