"""A widget's outputs in a notebook: its live view, and a still picture for when no kernel is behind it.

JupyterLab prefers a saved link to a widget, however dead, to a picture in the same output. So the picture
is an output of its own, and still.css shows one of the two. The HTML is the same on every machine, since
nbval compares it.
"""

from importlib.resources import files

from IPython.display import publish_display_data

from mazelib.kit.drawing import Picture

_STYLE = files(__package__).joinpath("still.css").read_text("utf-8").partition("*/")[2].strip()
_ADVICE = (
    "This is a still picture. To bring it to life, select this cell, "
    "choose Run &gt; Run All Above Selected Cell, and press Shift+Enter."
)


def link_to(model_id: str) -> dict[str, object]:
    link = {"version_major": 2, "version_minor": 0, "model_id": model_id}
    return {"application/vnd.jupyter.widget-view+json": link}


def publish(
    model_id: str, picture: Picture, words: str = "", metadata: dict[str, object] | None = None
) -> None:
    """Show a widget. `words` is HTML that stands above its still picture."""
    html = f'<div class="mz-still">{words}<small><i>{_ADVICE}</i></small></div><style>{_STYLE}</style>'
    publish_display_data(link_to(model_id))
    publish_display_data({"text/html": html}, metadata)
    publish_display_data(*picture._repr_mimebundle_(), transient={"display_id": model_id})


def update(model_id: str, picture: Picture) -> None:
    """Replace the still picture. A page that was reloaded since it was shown no longer knows which it is."""
    publish_display_data(*picture._repr_mimebundle_(), transient={"display_id": model_id}, update=True)
