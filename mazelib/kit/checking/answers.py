"""Right answers. A learner's code is fixed by making it more like one of them.

To add help, write one more right answer, as a learner would: plain Python, with one statement on each line.
Only a shape that is not here yet helps, as the names of variables make no difference.

- Its name begins with its Exercise's `answers_prefix`, such as bfs. A test then holds that it passes that
  exercise. Another holds that each solution in a lesson is here.
- A comment at the end of a line is the hint for a learner whose line, once it is fixed, is that very line
  but for its variables' names. Say what the line is for, without giving its code away, since you don't
  know what they wrote in its place.
- "(gap)" in a comment marks a line that a gap exercise leaves open. Its other lines are never marked.

A fix may take a line from any answer here, or from `mazelib.solvers`. A hint comes only from an answer to
the same exercise.
"""

from collections import deque

import numpy as np

from mazelib.maze import Cell, Maze
from mazelib.paths import reconstruct_path

# feedback("is_valid_move", f)


def valid_in_one_line(maze: Maze, cell: Cell) -> bool:
    row, col = cell  # A cell is two numbers. Its row comes first.
    return 0 <= row < maze.rows and 0 <= col < maze.cols and not maze.walls[row, col]  # Four edges, then the wall.


def valid_in_two_steps(maze: Maze, cell: Cell) -> bool:
    row, col = cell  # A cell is two numbers. Its row comes first.
    if 0 <= row < maze.rows and 0 <= col < maze.cols:  # A grid has four edges. Test each one.
        return not maze.walls[row, col]  # A cell on the grid is valid if it is no wall.
    return False  # A cell that is off the grid is never valid.


# check(f, "moves")


def moves_by_offsets(maze: Maze, cell: Cell) -> list[Cell]:
    row, col = cell  # A cell is two numbers. Its row comes first.
    found = []
    for down, right in [(0, 1), (0, -1), (-1, 0), (1, 0)]:  # There are four moves, all different.
        neighbor = (row + down, col + right)  # Add the offset's first number to the row, its second to the col.
        if maze.is_open(neighbor):  # Keep a neighbor only if it is on the grid and is no wall.
            found.append(neighbor)  # Each valid neighbor belongs in the list.
    return found  # Return the list only when all four moves have been tried.


# check(f, "bfs")


def bfs_with_a_set(maze: Maze) -> list[Cell] | None:
    queue = deque([maze.start])  # At first the queue holds one cell, the start.
    visited = {maze.start}  # At first one cell is visited, the start. A cell is one thing, not two numbers.
    previous = {}  # For each cell, this will hold the cell that found it.
    while queue:  # The search goes on for as long as any cell is waiting.
        cell = queue.popleft()  # (gap) Take out the cell that has waited longest.
        if cell == maze.end:  # The search is over when the cell just taken is equal to the end.
            return reconstruct_path(previous, maze.start, maze.end)  # Return the path from start to end.
        for neighbor in maze.neighbors(cell):  # Try each open cell that is next to the cell just taken.
            if neighbor not in visited:  # (gap) A neighbor may join only if it has never joined before.
                visited.add(neighbor)  # Mark each neighbor at the moment when it joins the queue.
                previous[neighbor] = cell  # (gap) For each new neighbor, note which cell found it.
                queue.append(neighbor)  # (gap) Each new neighbor joins at the back of the queue.
    return None  # Only when no cell is left waiting is it certain that there is no path.


def bfs_on_a_grid(grid: list[list[int]], start: Cell, end: Cell) -> list[Cell] | None:
    rows, cols = len(grid), len(grid[0])  # The grid is a list of rows. A row has a cell for each column.
    visited = [[False] * cols for _ in range(rows)]  # Each row needs a list of its own.
    previous = [[None] * cols for _ in range(rows)]  # Each row needs a list of its own.
    queue = deque([start])  # At first the queue holds one cell, the start.
    visited[start[0]][start[1]] = True  # The start is visited from the beginning.
    while queue:
        row, col = queue.popleft()  # Take out the cell that has waited longest. Its row comes first.
        if (row, col) == end:  # The search is over when the cell just taken is equal to the end.
            path = [(row, col)]  # The walk back begins at the end, which is a part of the path.
            while previous[row][col] is not None:  # Walk back all the way to the start.
                row, col = previous[row][col]  # Go to the cell that found this one.
                path.append((row, col))  # Each cell on the way back is a part of the path.
            return path[::-1]  # The cells were collected from the end. The path begins at the start.
        for down, right in [(0, 1), (0, -1), (-1, 0), (1, 0)]:  # There are four moves, all different.
            r, c = row + down, col + right  # Add the offset's first number to the row, its second to the col.
            if 0 <= r < rows and 0 <= c < cols and grid[r][c] == 0 and not visited[r][c]:  # On the grid, open, new.
                visited[r][c] = True  # Mark each neighbor at the moment when it joins the queue.
                previous[r][c] = (row, col)  # For each new neighbor, note which cell found it.
                queue.append((r, c))  # Each new neighbor joins at the back of the queue.
    return None  # Only when no cell is left waiting is it certain that there is no path.


def bfs_with_paths(maze: Maze) -> list[Cell] | None:
    queue = [(maze.start, [maze.start])]  # At first one cell waits, with a path that holds only itself.
    visited = [maze.start]  # The start is visited from the beginning.
    while len(queue) > 0:
        (row, col), path = queue.pop(0)  # Take out the item that has waited longest.
        if (row, col) == maze.end:
            return path
        for down, right in [(0, 1), (0, -1), (-1, 0), (1, 0)]:  # There are four moves, all different.
            r, c = row + down, col + right  # Add the offset's first number to the row, its second to the col.
            if r < 0 or r >= maze.rows or c < 0 or c >= maze.cols:  # A grid has four edges. Test each one.
                continue  # Skip this neighbor only. The others must still be tried.
            if maze.walls[r, c] or (r, c) in visited:  # Skip a wall, and a cell that has joined before.
                continue  # Skip this neighbor only. The others must still be tried.
            visited.append((r, c))  # Mark each neighbor at the moment when it joins the queue.
            queue.append(((r, c), path + [(r, c)]))  # A neighbor joins with a new path, one cell longer.
    return None


# check(f, "dfs")


def dfs_with_previous(maze: Maze) -> list[Cell] | None:
    visited = set()  # One collection of visited cells is shared by all the calls.
    previous = {}  # For each cell, this will hold the cell that it was entered from.

    def explore(cell: Cell) -> bool:
        visited.add(cell)  # (gap) A call marks the cell that it has just entered.
        if cell == maze.end:  # The search is over when the cell just entered is equal to the end.
            return True  # (gap) The answer of a call says whether it has found the end.
        for neighbor in maze.neighbors(cell):  # Try each open cell that is next to this one.
            if neighbor not in visited:  # Enter only a cell that has never been entered.
                previous[neighbor] = cell  # Before you enter a neighbor, note where you came from.
                if explore(neighbor):  # (gap) Search on from the neighbor, and look at the answer.
                    return True  # Stop only if that neighbor led to the end. If not, try the next one.
        return False  # (gap) Here every neighbor has been tried, and none of them led to the end.

    explore(maze.start)  # Nothing happens until the inner function is called with the first cell.
    return reconstruct_path(previous, maze.start, maze.end)  # Return the path from start to end.


def dfs_returning_the_path(maze: Maze) -> list[Cell] | None:
    visited = set()

    def explore(cell: Cell) -> list[Cell] | None:
        visited.add(cell)  # A call marks the cell that it has just entered.
        if cell == maze.end:  # The search is over when the cell just entered is equal to the end.
            return [cell]  # A call returns a path. From the end, that is a list with one cell in it.
        for neighbor in maze.neighbors(cell):  # Try each open cell that is next to this one.
            if neighbor not in visited:  # Enter only a cell that has never been entered.
                rest = explore(neighbor)  # Search on from the neighbor, and keep the answer.
                if rest is not None:  # Stop only if that neighbor led to the end. If not, try the next one.
                    return [cell] + rest  # The path is a list: this cell first, and then the rest.
        return None  # Here every neighbor has been tried, and none of them led to the end.

    return explore(maze.start)  # The outer function must make the first call, and return its answer.


def dfs_with_one_path(maze: Maze) -> list[Cell] | None:
    visited = set()
    path = []

    def explore(cell: Cell) -> bool:
        visited.add(cell)  # A call marks the cell that it has just entered.
        path.append(cell)  # A cell that is entered joins the path.
        if cell == maze.end:
            return True  # The answer of a call says whether it has found the end.
        for neighbor in maze.neighbors(cell):
            if neighbor not in visited and explore(neighbor):  # Enter a new neighbor, and look at the answer.
                return True  # Stop only if that neighbor led to the end. If not, try the next one.
        path.pop()  # A cell that led nowhere must leave the path again.
        return False  # Here every neighbor has been tried, and none of them led to the end.

    return path if explore(maze.start) else None  # The path is the answer only if the end was found.


def dfs_with_a_stack(maze: Maze) -> list[Cell] | None:
    stack = [maze.start]  # At first the stack holds one cell, the start.
    visited = set()  # In this form a cell is marked when it is taken, and so is the start.
    previous = {}
    while stack:
        cell = stack.pop()  # Take out the cell that joined last.
        if cell in visited:  # A cell may be on the stack twice. Go on from it only once.
            continue  # Skip this cell only. Others may still be waiting.
        visited.add(cell)  # In this form a cell is marked when it is taken.
        if cell == maze.end:  # The search is over when the cell just taken is equal to the end.
            return reconstruct_path(previous, maze.start, maze.end)  # Return the path from start to end.
        for neighbor in maze.neighbors(cell):  # Try each open cell that is next to the cell just taken.
            if neighbor not in visited:  # Only a cell that has not been taken may join.
                previous[neighbor] = cell  # For each neighbor that joins, note which cell found it.
                stack.append(neighbor)  # Each such neighbor goes on top of the stack.
    return None  # Only when no cell is left waiting is it certain that there is no path.


def _explore(grid: list[list[int]], row: int, col: int, end: Cell, visited: set[Cell], path: list[Cell]) -> bool:
    if row < 0 or row >= len(grid) or col < 0 or col >= len(grid[0]):  # A grid has four edges. Test each one.
        return False
    if grid[row][col] == 1 or (row, col) in visited:  # Turn back at a wall, and at a cell that was entered before.
        return False
    visited.add((row, col))  # A call marks the cell that it has just entered.
    path.append((row, col))  # A cell that is entered joins the path.
    if (row, col) == end:
        return True  # The answer of a call says whether it has found the end.
    for down, right in [(0, 1), (0, -1), (-1, 0), (1, 0)]:  # There are four moves, all different.
        if _explore(grid, row + down, col + right, end, visited, path):  # Search on from there, and look at the answer.
            return True  # Stop only if that neighbor led to the end. If not, try the next one.
    path.pop()  # A cell that led nowhere must leave the path again.
    return False


def dfs_on_a_grid(grid: list[list[int]], start: Cell, end: Cell) -> list[Cell] | None:
    path = []
    return path if _explore(grid, start[0], start[1], end, set(), path) else None


# check(f, "reconstruct")


def reconstruct_from_a_dict(previous: dict[Cell, Cell], start: Cell, end: Cell) -> list[Cell] | None:
    cell = end  # Each arrow points back toward the start, so the walk begins at the other end.
    path = [cell]  # The cell that the walk begins at is a part of the path.
    while cell != start:  # Walk back all the way to the start.
        if cell not in previous:  # A cell that the search never found has no entry in the dict.
            return None  # Then there is no path.
        cell = previous[cell]  # Go to the cell that found this one.
        path.append(cell)  # Each cell on the way back is a part of the path.
    path.reverse()  # The cells were collected from the end. The path begins at the start.
    return path


# feedback("distances", f)


def distances_in_an_array(maze: Maze) -> object:
    moves = np.full(maze.shape, -1)  # At first every cell holds the number that means "no way there".
    moves[maze.start] = 0  # It takes no move to get to the start.
    queue = deque([maze.start])  # At first the queue holds one cell, the start.
    while queue:
        cell = queue.popleft()  # Take out the cell that has waited longest.
        for neighbor in maze.neighbors(cell):  # Try each open cell that is next to the cell just taken.
            if moves[neighbor] == -1:  # A neighbor is new if the grid still holds its first value there.
                moves[neighbor] = moves[cell] + 1  # A new neighbor is one move further than the cell that found it.
                queue.append(neighbor)  # Each new neighbor joins at the back of the queue.
    return moves  # The grid is the answer, once no cell is left waiting.


# feedback("nearest end", f)


def nearest_of_the_ends(maze: Maze, ends: list[Cell]) -> Cell | None:
    queue = deque([maze.start])
    visited = {maze.start}
    while queue:
        cell = queue.popleft()  # Take out the cell that has waited longest.
        if cell in ends:  # The search is over when the cell just taken is any one of the ends.
            return cell  # The answer is the end that was reached.
        for neighbor in maze.neighbors(cell):
            if neighbor not in visited:
                visited.add(neighbor)  # Mark each neighbor at the moment when it joins the queue.
                queue.append(neighbor)
    return None


# feedback("regions", f)


def regions_by_flood_fill(maze: Maze) -> int:
    visited = set()  # One collection of visited cells is shared by all the regions.

    def fill(first: Cell) -> None:
        stack = [first]  # Each fill begins at the cell that it is given.
        while stack:
            cell = stack.pop()
            if cell not in visited:  # Go on from each cell only once.
                visited.add(cell)  # A fill marks every cell that it reaches.
                for neighbor in maze.neighbors(cell):  # Try each open cell that is next to this one.
                    stack.append(neighbor)  # The fill must go on from each neighbor.

    regions = 0  # Before the first fill, no region has been found.
    for row in range(maze.rows):  # Look at every row.
        for col in range(maze.cols):  # Look at every column.
            if maze.is_open((row, col)) and (row, col) not in visited:  # An open, unmarked cell is in a new region.
                regions += 1  # Count each new region once.
                fill((row, col))  # Mark all of the new region, so that it is not counted again.
    return regions  # Return the count only when every cell has been looked at.


# feedback("count paths", f)


def count_level_by_level(maze: Maze) -> int:
    level = {maze.start: 0}
    ways = {maze.start: 1}  # There is one way to get to the start: to stay there.
    queue = deque([maze.start])
    while queue:
        cell = queue.popleft()  # Take out the cell that has waited longest.
        for neighbor in maze.neighbors(cell):
            if neighbor not in level:  # A neighbor joins only the first time that it is found.
                level[neighbor] = level[cell] + 1  # A new neighbor is one move further than the cell that found it.
                ways[neighbor] = 0  # No way to a new neighbor has been counted yet.
                queue.append(neighbor)
            if level[neighbor] == level[cell] + 1:  # Count for each neighbor on the next level, new or not.
                ways[neighbor] += ways[cell]  # Each way to this cell gives one more way to the neighbor.
    return ways.get(maze.end, 0)  # An end that was never found has no entry, and no ways.


# feedback("whole program", f)


def whole_program(text: str) -> str | None:
    grid = [list(line) for line in text.strip().splitlines()]  # Each row must be a list, to be changed later.
    rows = len(grid)  # The grid is a list of rows.
    cols = len(grid[0])  # A row has one cell for each column.
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] == "S":
                start = (row, col)  # In a cell, the row comes first.
            if grid[row][col] == "E":
                end = (row, col)  # In a cell, the row comes first.

    queue = deque([start])  # At first the queue holds one cell, the start.
    visited = {start}  # The start is visited from the beginning.
    previous = {}
    while queue:
        cell = queue.popleft()  # Take out the cell that has waited longest.
        row, col = cell
        for down, right in [(0, 1), (0, -1), (-1, 0), (1, 0)]:  # There are four moves, all different.
            new_row = row + down  # Add the offset's first number to the row.
            new_col = col + right  # Add the offset's second number to the column.
            neighbor = (new_row, new_col)
            if 0 <= new_row < rows and 0 <= new_col < cols:  # A grid has four edges. Test each one.
                if grid[new_row][new_col] != "#" and neighbor not in visited:  # Any new cell but a wall may join.
                    visited.add(neighbor)  # Mark each neighbor at the moment when it joins the queue.
                    previous[neighbor] = cell  # For each new neighbor, note which cell found it.
                    queue.append(neighbor)  # Each new neighbor joins at the back of the queue.
    if end not in previous:  # If the end was never found, there is no way back from it.
        return None

    cell = previous[end]  # The E stays as it is, so the stars begin one cell before it.
    while cell != start:  # The S stays as it is, so the stars stop one cell before it.
        row, col = cell
        grid[row][col] = "*"  # Each cell between S and E gets a star.
        cell = previous[cell]  # Go to the cell that found this one.
    return "\n".join(["".join(symbols) for symbols in grid])  # The answer is one text, with a line for each row.


# feedback("fire", f)


def fire_level_by_level(grid: list[list[int]], fires: list[Cell]) -> int:
    rows = len(grid)
    cols = len(grid[0])
    queue = deque(fires)  # All the burning cells are in the queue from the beginning.
    visited = set(fires)  # All the burning cells are visited from the beginning.
    minutes = 0  # At first no time has passed.
    while queue:
        for _ in range(len(queue)):  # One minute takes all the cells that are waiting now, and no others.
            row, col = queue.popleft()  # Take out the cell that has waited longest.
            for down, right in [(0, 1), (0, -1), (-1, 0), (1, 0)]:  # There are four moves, all different.
                new_row = row + down
                new_col = col + right
                neighbor = (new_row, new_col)
                if 0 <= new_row < rows and 0 <= new_col < cols:  # A grid has four edges. Test each one.
                    if grid[new_row][new_col] == 0 and neighbor not in visited:  # An open, new cell catches fire.
                        visited.add(neighbor)  # Mark each neighbor at the moment when it joins the queue.
                        queue.append(neighbor)  # A cell that catches fire spreads it in the next minute.
        if queue:  # A minute counts only if some new cell has caught fire in it.
            minutes += 1  # Count one minute for each level, not for each cell.
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] == 0 and (row, col) not in visited:  # Look for an open cell that never burned.
                return -1
    return minutes


# feedback("word ladder", f)


def ladder_in_any_graph(graph: dict[str, list[str]], start: str, end: str) -> list[str] | None:
    queue = deque([start])  # At first the queue holds one node, the start.
    previous = {start: None}  # The start must count as found, or a neighbor will find it again.
    while queue:
        node = queue.popleft()  # Take out the node that has waited longest.
        if node == end:
            path = [end]  # The walk back begins at the end, which is a part of the path.
            while path[-1] != start:  # Walk back all the way to the start.
                path.append(previous[path[-1]])  # Add the node that found the last one.
            return path[::-1]  # The nodes were collected from the end. The path begins at the start.
        for neighbor in graph[node]:  # The dict holds the neighbors of each node.
            if neighbor not in previous:  # A neighbor may join only if it has never joined before.
                previous[neighbor] = node  # For each new neighbor, note which node found it.
                queue.append(neighbor)  # Each new neighbor joins at the back of the queue.
    return None
