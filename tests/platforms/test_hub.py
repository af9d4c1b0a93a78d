"""JupyterHub on loopback, with two users and the guide's hook, in JupyterLab and in Notebook 7."""

import json
import re
import secrets
import subprocess
from contextlib import suppress

import lab
import pytest
from hosting import activated, free_ports, running
from playwright.sync_api import expect

HOOK = """\
copy = "maze-notebooks ~/maze-lessons --edition learner --copy-only"
c.Spawner.cmd = ["sh", "-c", copy + '; exec jupyterhub-singleuser "$@"', "sh"]
"""
# Any name may log in with the password, and gets a folder in place of a system account.
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = "{password}"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{home}/{{username}}"
c.Spawner.ip = "127.0.0.1"
c.Spawner.http_timeout = c.Spawner.start_timeout = 180
c.Spawner.env_keep = ["PATH", "PYTHONPATH"]
c.Spawner.args = ["--allow-root", "--LabApp.news_url=", "--LabApp.extension_manager=readonly",
                  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
"""
LESSON = "maze-lessons/03_bfs_trace.ipynb"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    home, ports, password = tmp_path_factory.mktemp("hub"), free_ports(3), secrets.token_hex(16)
    proxy = "configurable-http-proxy@5"
    subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--prefix", home, proxy], check=True)
    (home / "jupyterhub_config.py").write_text(
        CONFIG.format(ports=ports, password=password, home=home) + HOOK
    )
    with running(
        ["jupyterhub"], home, "JupyterHub is now running", activated(home / "node_modules" / ".bin")
    ):
        yield home, f"http://127.0.0.1:{ports[0]}/", password


def logged_in(browser, hub, user, place):
    home, address, password = hub
    for name, values in lab.SETTINGS.items():
        file = home / user / ".jupyter/lab/user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    page = lab.Tab(browser, hub).page
    page.set_default_timeout(240_000)
    page.goto(f"{address}hub/spawn?next=/user/{user}/{place}")
    page.get_by_label("Username").fill(user)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    return page


def run_all(page):
    """The page may look idle before its kernel is connected, so ask until the first cell has run."""
    prompts = page.locator(".jp-CodeCell .jp-InputPrompt")
    for _ in range(10):
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        with suppress(AssertionError):
            expect(prompts.first).to_contain_text(re.compile(r"\d"), timeout=20_000)
            break
    expect(prompts.filter(has_text="*")).to_have_count(0, timeout=240_000)


@pytest.mark.parametrize(("user", "front_end"), [("ada", "lab/tree"), ("ben", "notebooks")])
def test_each_user_gets_the_lessons_and_can_step_through_one(browser, hub, user, front_end):
    page = logged_in(browser, hub, user, f"{front_end}/{LESSON}")
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
    assert len(list((hub[0] / user / "maze-lessons").glob("*.ipynb"))) == 6
    lab_shell = page.locator(".jp-LabShell")
    expect(lab_shell).to_have_count(1 if front_end == "lab/tree" else 0)

    run_all(page)
    stepper = page.locator(".mz", has=page.locator(".mz-sentence")).first
    stepper.get_by_role("button", name="forward").first.click()
    expect(stepper).to_contain_text("Step 1.", timeout=240_000)
    page.context.close()


def test_a_later_start_keeps_a_users_work(browser, hub):
    mine = hub[0] / "cat" / LESSON
    mine.parent.mkdir(parents=True)
    mine.write_text("my work")
    page = logged_in(browser, hub, "cat", "tree/maze-lessons")
    page.get_by_text("06_comparison.ipynb").wait_for()
    assert mine.read_text() == "my work"
    page.context.close()
