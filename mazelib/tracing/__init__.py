"""Solver + Maze -> Trace. The only part of mazelib that touches interpreter frames."""
