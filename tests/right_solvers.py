"""Right solvers, in the many styles that learners write."""

import heapq
import queue
from collections import defaultdict, deque

import numpy as np

from mazelib import reconstruct_path

OFFSETS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def bfs_list_and_set(maze):
    todo = [maze.start]
    seen = {maze.start}
    came_from = {}
    while todo:
        here = todo.pop(0)
        if here == maze.end:
            return reconstruct_path(came_from, maze.start, maze.end)
        for there in maze.neighbors(here):
            if there not in seen:
                seen.add(there)
                came_from[there] = here
                todo.append(there)
    return None


def bfs_walls_only(maze):
    rows, cols = maze.walls.shape
    a = [[False] * cols for _ in range(rows)]
    b = [[None] * cols for _ in range(rows)]
    q = deque([maze.start])
    a[maze.start[0]][maze.start[1]] = True
    while q:
        r, c = q.popleft()
        if (r, c) == maze.end:
            path = [(r, c)]
            while b[r][c] is not None:
                r, c = b[r][c]
                path.append((r, c))
            return path[::-1]
        for dr, dc in OFFSETS:
            nr, nc = r + dr, c + dc
            if 0 <= nr < rows and 0 <= nc < cols and not maze.walls[nr][nc] and not a[nr][nc]:
                a[nr][nc] = True
                b[nr][nc] = (r, c)
                q.append((nr, nc))
    return None


def bfs_pairs(maze):
    frontier = deque([(maze.start, [maze.start])])
    been = [maze.start]
    while frontier:
        cell, path = frontier.popleft()
        if cell == maze.end:
            return path
        for other in maze.neighbors(cell):
            if other not in been:
                been.append(other)
                frontier.append((other, [*path, other]))
    return None


def bfs_queue_module(maze):
    waiting = queue.Queue()
    waiting.put(maze.start)
    parent = {maze.start: None}
    while not waiting.empty():
        cell = waiting.get()
        for other in maze.neighbors(cell):
            if other not in parent:
                parent[other] = cell
                waiting.put(other)
    if maze.end not in parent:
        return None
    path, cell = [], maze.end
    while cell is not None:
        path.insert(0, cell)
        cell = parent[cell]
    return path


def bfs_heap(maze):
    heap = [(0, *maze.start)]
    cost = defaultdict(lambda: float("inf"), {maze.start: 0})
    links = {}
    while heap:
        d, r, c = heapq.heappop(heap)
        if (r, c) == maze.end:
            return reconstruct_path(links, maze.start, maze.end)
        for other in maze.neighbors((r, c)):
            if d + 1 < cost[other]:
                cost[other] = d + 1
                links[other] = (r, c)
                heapq.heappush(heap, (d + 1, *other))
    return None


def bfs_levels(maze):
    level = [maze.start]
    links = {maze.start: None}
    while level:
        following = []
        for cell in level:
            if cell == maze.end:
                return reconstruct_path(links, maze.start, maze.end)
            for other in maze.neighbors(cell):
                if other not in links:
                    links[other] = cell
                    following.append(other)
        level = following
    return None


def bfs_second_look(maze):
    todo = deque([(maze.start, None)])
    done = np.zeros(maze.shape, dtype=int)
    links = {}
    while todo:
        cell, source = todo.popleft()
        if done[cell]:
            continue
        done[cell] = 1
        links[cell] = source
        if cell == maze.end:
            return reconstruct_path(links, maze.start, maze.end)
        todo.extend((other, cell) for other in maze.neighbors(cell))
    return None


def bfs_tests_when_taken(maze):
    paths = deque([[maze.start]])
    seen = set()
    while paths:
        path = paths.popleft()
        if not maze.is_open(path[-1]) or path[-1] in seen:
            continue
        seen.add(path[-1])
        if path[-1] == maze.end:
            return path
        for other in maze.around(path[-1]):
            paths.append([*path, other])
    return None


def bfs_index(maze):
    found = [maze.start]
    links = {}
    head = 0
    while head < len(found):
        cell = found[head]
        head += 1
        for other in maze.neighbors(cell):
            if other not in found:
                links[other] = cell
                found.append(other)
    return reconstruct_path(links, maze.start, maze.end)


def bfs_early_exit(maze):
    def usable(r, c):
        return maze.in_bounds((r, c)) and not maze.walls[r, c] and steps[r, c] < 0

    if maze.start == maze.end:
        return [maze.start]
    steps = np.full(maze.shape, -1)
    back = np.full((*maze.shape, 2), -1)
    steps[maze.start] = 0
    todo = [maze.start]
    while todo:
        cell = todo.pop()
        for other in maze.around(cell):
            if usable(*other):
                steps[other] = steps[cell] + 1
                back[other] = cell
                if other == maze.end:
                    return reconstruct_path(back, maze.start, maze.end)
                todo.insert(0, other)
    return None


class Node:
    def __init__(self, state, parent):
        self.state = state
        self.parent = parent


class Frontier:
    def __init__(self):
        self.nodes = []

    def add(self, node):
        self.nodes.append(node)

    def holds(self, state):
        return any(node.state == state for node in self.nodes)

    def remove(self):
        node = self.nodes[0]
        self.nodes = self.nodes[1:]
        return node


def bfs_objects(maze):
    frontier = Frontier()
    frontier.add(Node(maze.start, None))
    explored = set()
    while frontier.nodes:
        node = frontier.remove()
        if node.state == maze.end:
            cells = []
            while node:
                cells.append(node.state)
                node = node.parent
            return cells[::-1]
        explored.add(node.state)
        for state in maze.neighbors(node.state):
            if state not in explored and not frontier.holds(state):
                frontier.add(Node(state, node))
    return None


def bfs_two_queues(maze):
    rq, cq = deque([maze.start[0]]), deque([maze.start[1]])
    links = {maze.start: None}
    while rq:
        r = rq.popleft()
        c = cq.popleft()
        for dr, dc in OFFSETS:
            if maze.is_open((r + dr, c + dc)) and (r + dr, c + dc) not in links:
                links[r + dr, c + dc] = (r, c)
                rq.append(r + dr)
                cq.append(c + dc)
    return reconstruct_path(links, maze.start, maze.end)


def bfs_flat(maze):
    width = maze.cols
    todo = deque([maze.start[0] * width + maze.start[1]])
    flags = [False] * (maze.rows * width)
    flags[todo[0]] = True
    links = {}
    while todo:
        cell = divmod(todo.popleft(), width)
        for r, c in maze.neighbors(cell):
            if not flags[r * width + c]:
                flags[r * width + c] = True
                links[r, c] = cell
                todo.append(r * width + c)
    return reconstruct_path(links, maze.start, maze.end)


def bfs_from_the_end(maze):
    todo = deque([maze.end])
    onward = {maze.end: None}
    while todo:
        cell = todo.popleft()
        for other in maze.neighbors(cell):
            if other not in onward:
                onward[other] = cell
                todo.append(other)
    path = reconstruct_path(onward, maze.end, maze.start)
    return path and path[::-1]


def bfs_x_and_y(maze):
    todo = deque([[maze.start[::-1]]])
    seen = {maze.start[::-1]}
    while todo:
        path = todo.popleft()
        x, y = path[-1]
        if (y, x) == maze.end:
            return [(y, x) for x, y in path]
        for dx, dy in OFFSETS:
            if maze.is_open((y + dy, x + dx)) and (x + dx, y + dy) not in seen:
                seen.add((x + dx, y + dy))
                todo.append([*path, (x + dx, y + dy)])
    return None


def dfs_marks_on_pop(maze):
    stack = [(maze.start, [maze.start])]
    seen = set()
    while stack:
        cell, path = stack.pop()
        if cell in seen:
            continue
        seen.add(cell)
        if cell == maze.end:
            return path
        for other in maze.neighbors(cell):
            if other not in seen:
                stack.append((other, [*path, other]))
    return None


def dfs_overwrites_previous(maze):
    stack = [maze.start]
    seen = set()
    links = {}
    while stack:
        cell = stack.pop()
        seen.add(cell)
        if cell == maze.end:
            return reconstruct_path(links, maze.start, maze.end)
        for other in reversed(maze.neighbors(cell)):
            if other not in seen:
                links[other] = cell
                stack.append(other)
    return None


def dfs_shared_path(maze):
    path, seen = [], set()

    def go(r, c):
        if not maze.is_open((r, c)) or (r, c) in seen:
            return False
        seen.add((r, c))
        path.append((r, c))
        if (r, c) == maze.end or any(go(r + dr, c + dc) for dr, dc in OFFSETS):
            return True
        path.pop()
        return False

    return path if go(*maze.start) else None


def dfs_calls_itself(maze, cell=None, seen=None):
    if cell is None:
        cell, seen = maze.start, set()
    seen.add(cell)
    if cell == maze.end:
        return [cell]
    for other in maze.neighbors(cell):
        if other not in seen and (rest := dfs_calls_itself(maze, other, seen)):
            return [cell, *rest]
    return None


def extend(maze, path, marks):
    if path[-1] == maze.end:
        return path
    for other in maze.neighbors(path[-1]):
        if not marks.get(other):
            marks[other] = True
            if found := extend(maze, [*path, other], marks):
                return found
    return None


def dfs_marks_before_the_call(maze):
    return extend(maze, [maze.start], {maze.start: True})


def dfs_iterators(maze):
    stack = [(maze.start, iter(maze.neighbors(maze.start)))]
    seen = {maze.start}
    while stack:
        cell, rest = stack[-1]
        if cell == maze.end:
            return [cell for cell, _ in stack]
        other = next(rest, None)
        if other is None:
            stack.pop()
        elif other not in seen:
            seen.add(other)
            stack.append((other, iter(maze.neighbors(other))))
    return None


def dfs_keeps_ancestors(maze):
    cell, behind, seen = maze.start, [], {maze.start}
    while cell != maze.end:
        fresh = [other for other in maze.neighbors(cell) if other not in seen]
        if fresh:
            behind.append(cell)
            cell = fresh[0]
            seen.add(cell)
        elif behind:
            cell = behind.pop()
        else:
            return None
    return [*behind, cell]


def dfs_generator(maze):
    seen = set()

    def routes(cell):
        seen.add(cell)
        if cell == maze.end:
            yield [cell]
        for other in maze.neighbors(cell):
            if other not in seen:
                for rest in routes(other):
                    yield [cell, *rest]

    return next(routes(maze.start), None)


RIGHT = [function for name, function in list(globals().items()) if name.startswith(("bfs_", "dfs_"))]
