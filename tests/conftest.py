from mazelib.tracing import running

running.STRICT = True
