"""The mistakes that the checker can name: what it is, a hint, and the fix.

Where a solver shows several, the first in this list is reported, as the likeliest cause of the rest.
The ones with no fix are symptoms, whose cause the checker does not know.
"""

from enum import Enum


class Mistake(Enum):
    WRITES = (
        "it writes to the maze",
        "The maze is only there to be read. Where else could you note that a cell has been seen?",
        "Keep your marks in a variable of your own, such as visited = set().",
    )
    STATE = (
        "it keeps state between calls",
        "What is still in your variables when the function is called a second time?",
        "Create the variable inside the function. A global, or a default such as visited=set(), is made "
        "only once and shared by all calls.",
    )
    SHARED_ROWS = (
        "the rows of a grid are all the same list",
        "Mark one cell, and look at the whole grid. How many cells have changed?",
        "[[False] * cols] * rows repeats one row. Make each row anew: [[False] * cols for _ in range(rows)].",
    )
    SWAPPED = (
        "rows and columns are swapped",
        "A cell is (row, col), not (x, y). Which number do you compare with which size?",
        "Use maze.walls[row, col], and compare row with maze.rows and col with maze.cols.",
    )
    DIRECTION = (
        "it forgets a direction",
        "Count the neighbors that you try. Are there four, and are they all different?",
        "Try all of (0, 1), (0, -1), (-1, 0) and (1, 0), or loop over maze.around(cell).",
    )
    NO_VISITED = (
        "visited cells are not kept out, so it never ends",
        "What stops a cell from joining a second time?",
        "Keep a visited set or grid. Mark each cell as it joins, and skip neighbors that are marked.",
    )
    WRAPS = (
        "it steps off the grid, where index -1 wraps round",
        "To Python, index -1 is no error: it means the last row or column. What do you test first?",
        "Test 0 <= row < maze.rows and 0 <= col < maze.cols before you look at the wall. "
        "maze.is_open(cell) and maze.neighbors(cell) make both tests for you.",
    )
    START = (
        "the start is never marked as visited",
        "Look at visited just before the start joins again. Which cell is missing from it?",
        "Mark the start as visited before the loop begins.",
    )
    UNMARKS = (
        "it un-marks cells on the way back, so the work explodes",
        "A dead end is still a dead end when you come to it by another way. Should its mark be lifted?",
        "Keep one visited for the whole search, and never remove a cell from it.",
    )
    BOOL = (
        "it returns a bool, not the path",
        "You know whether there is a way. What must you remember to say which way?",
        "Note previous[neighbor] = cell, and return reconstruct_path(previous, maze.start, maze.end).",
    )
    COUNT = (
        "it returns a count, not the path",
        "The answer is a list of cells. What must you remember to list them?",
        "Note previous[neighbor] = cell, and return reconstruct_path(previous, maze.start, maze.end).",
    )
    REVERSED = (
        "the path is reversed",
        "At which end do you begin when you collect the cells?",
        "Reverse the list before you return it: path[::-1].",
    )
    NO_ENDS = (
        "the path lacks its start and its end",
        "A path includes both. Which cell do you add first, and which last?",
        "Put the start at the front of the path and the end at the back.",
    )
    NO_START = (
        "the path lacks its start",
        "When the loop that collects the path stops, has the start been added?",
        "Add the start too. A path includes both its start and its end.",
    )
    NO_END = (
        "the path lacks its end",
        "At the moment you reach the end, is it in the list?",
        "Add the end too. A path includes both its start and its end.",
    )
    DIAGONAL = (
        "it moves diagonally",
        "A move changes the row or the column. Can one of yours change both?",
        "Use only (0, 1), (0, -1), (-1, 0) and (1, 0), or loop over maze.around(cell).",
    )
    WALL = (
        "it walks through walls",
        "maze.around(cell) lists walls too. What do you test before a cell joins?",
        "Let a cell join only if maze.is_open(neighbor). In maze.walls, True is a wall.",
    )
    NO_POP = (
        "it retreats without popping the path",
        "When a cell turns out to lead nowhere, what happens to it in your list?",
        "Remove the cell with path.pop() just before you retreat from it.",
    )
    VISIT_ORDER = (
        "it returns the visit order, not the path",
        "Some of the cells that you looked at were not on the way. How could you tell which were?",
        "Note previous[neighbor] = cell, and return reconstruct_path(previous, maze.start, maze.end).",
    )
    LIFO = (
        "it takes the newest cell first, as a stack does",
        "Watch which end of the queue a cell leaves from. Whose turn is it?",
        "Take the oldest cell: queue.popleft(), or pop(0) on a list, in place of pop().",
    )
    FIFO = (
        "it takes the oldest cell first, which is breadth-first, not depth-first",
        "Depth-first goes on from the cell it found last. Which end do you take from?",
        "Take from the end that you add to, with pop(), and mark a cell as it is taken. Or use recursion.",
    )
    LATE = (
        "it marks a cell only when it is taken (on dequeue), so work repeats",
        "While a cell waits in the queue, is it marked yet? What if another neighbor finds it then?",
        "Mark a cell when it joins the queue. Or, when you take one that is visited, skip it with continue.",
    )
    STACK_SWAP = (
        "it is a valid search, but not depth-first",
        "A cell is marked when it joins the stack. Can a deeper cell still go on to it after that?",
        "Mark a cell when it is popped, and skip it if it is marked already. Or use recursion.",
    )
    CRASH = ("it crashes", "Read the last line of the error, then look at the variables on that line.", "")
    ENDLESS = ("it does not finish", "Which line keeps coming round, and what should end that loop?", "")
    MISSED = (
        "it finds no path where there is one",
        "Follow it line by line, up to the line that returns None. What should have happened before?",
        "",
    )
    NOT_A_PATH = ("what it returns is not a path", "A path is a list of (row, col), one move apart.", "")
    NO_PATH = (
        "it goes wrong when there is no path",
        "What does your function do when nothing is left to try and the end was never reached?",
        "Stop when the frontier is empty, and return None unless the end was reached.",
    )
    UNREACHED = (
        "it goes wrong when the end was never reached",
        "What does previous hold for a cell that the search never found?",
        "If a cell other than the start has no previous cell, return None.",
    )
    LONGER = ("the path is not a shortest one", "BFS takes cells in order of distance. Does yours?", "")
    REPEATS = ("it takes cells more than once", "What should keep a cell from being taken again?", "")
    NOT_BFS = ("it is not breadth-first", "BFS finishes each level before it begins the next.", "")
    NOT_DFS = ("it is not depth-first", "DFS retreats only from a cell with no unvisited neighbor.", "")
    MOVES = (
        "its moves are not the valid ones",
        "Collect each open cell that is one move away in a list, and return the list after the loop.",
        "",
    )

    def __init__(self, title: str, hint: str, fix: str) -> None:
        self.title, self.hint, self.fix = title, hint, fix

    @property
    def rank(self) -> int:
        return list(Mistake).index(self)


_TIPS = {
    "non-iterable int": "A number stands where a cell should. deque(maze.start) holds two numbers; "
    "deque([maze.start]) holds one cell.",
    "'dict' object has no attribute 'add'": "{} is an empty dict. An empty set is set().",
    "'set' object has no attribute 'append'": "A list has append; a set has add.",
    "'list' object has no attribute 'popleft'": "Only a deque has popleft. On a list, use pop(0).",
    "unhashable type: 'list'": "A cell in a set or a dict must be a tuple, (row, col), not a list.",
    "is out of bounds": "Test the bounds before the wall. The last row is maze.rows - 1, "
    "and the last column is maze.cols - 1.",
}


def tip(error: str) -> str:
    """What a common error message means, on a line of its own; or nothing."""
    return next((f"\n{text}" for sign, text in _TIPS.items() if sign in error), "")
