"""What the page can ask for. A job is a function of an `Ask`, run in a worker.

It returns a dict for JSON, with every figure already text. Bytes under "file" are a download.
"""

from typing import NamedTuple

from houseedge.commands.registry import FOLDERS


class Job(NamedTuple):
    """Where a job's function is, and the study that it runs, if any."""

    function: str  # as "module:name" in this folder; imported on first use
    command: str = "analyze"
    is_long: bool = False


JOBS = {command: Job("studies:any_study", command, is_long=True) for command in FOLDERS} | {
    "language": Job("language:language"),
    "dialect": Job("language:dialect"),
    "catalogue": Job("catalogue:entries"),
    "read": Job("files:read"),
    "write": Job("files:write"),
    "headline": Job("understand:headline"),
    "see": Job("understand:headline"),  # its name in the first release
    "working": Job("understand:working"),
    "understand": Job("understand:board"),
    "cases": Job("understand:cases", is_long=True),
    "question": Job("understand:question", "chance"),
    "deal": Job("understand:deal"),
    "design": Job("studies:design", "design", is_long=True),
    "table": Job("studies:table", "table", is_long=True),
    "audit": Job("studies:audit", "audit", is_long=True),
    "strategy": Job("strategies:long_run", "strategy", is_long=True),
    "strategy-session": Job("strategies:session", "session", is_long=True),
    "replay": Job("strategies:replay", "strategy"),
    "effects": Job("studies:effects", "eor"),
    "workbook": Job("studies:workbook", "export", is_long=True),
    "report": Job("studies:report", "export", is_long=True),
}
