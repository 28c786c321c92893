import random

from playwright.sync_api import expect

from tests.browser.test_sharing import use_words
from tests.support.counts import cases

KEYS = (
    "Space",
    "ArrowRight",
    "ArrowLeft",
    "ArrowUp",
    "Home",
    "End",
    "Tab",
    "Enter",
    "Escape",
    "PageDown",
    *"rsx+-70",
)
# Choosing a file would open the system's own dialog.
TARGETS = """() => [...(document.querySelector("dialog:modal") ?? document).querySelectorAll(
    "button:not([data-ref=choose-file]), input, select, .plot, .text span:first-child")]
  .filter((element) => element.checkVisibility())"""
AIM = f"""(share) => {{
  const all = ({TARGETS})();
  const element = all[Math.floor(share * all.length)];
  element.scrollIntoView({{ block: "nearest" }});
  if (!element.matches("select")) return element.getBoundingClientRect().toJSON();
  const options = [...element.options].filter((option) => !option.disabled);
  options[Math.floor(share * 997) % options.length].selected = true;
  element.dispatchEvent(new Event("change", {{ bubbles: true }}));
}}"""
NONSENSE = """() => {
  const drawn = Bokeh.documents.flatMap((d) => [...d.all_models])
    .filter((model) => model.type === "ColumnDataSource")
    // A gap in a curve, or a token that a lane never showed, is rightly NaN.
    .flatMap(({ name, data }) => Object.entries(data).filter(([column]) =>
      name !== "tokens" && !["front", "behind"].includes(column)).map(([, each]) => each.join()));
  return /.{0,40}(NaN|undefined|Infinity).{0,40}/.exec(document.body.innerText + drawn.join())?.[0];
}"""


def test_random_clicks_keys_and_drags_cause_no_error_and_no_nan(visit, any_host_url):
    scene = visit(any_host_url, reduced_motion="no-preference").open(view="situations")
    page, chance = scene.page, random.Random(any_host_url[:4])
    page.on("filechooser", lambda _: None)
    for _ in range(cases(300)):
        kind, share = chance.choice(("click", "click", "click", "drag", "key")), chance.random()
        x, y, dx = chance.random(), chance.random(), chance.uniform(-200, 200)
        key = chance.choice(KEYS)
        if kind == "key":
            if not page.evaluate("document.activeElement.matches('select')"):
                page.keyboard.press(key)
        elif box := page.evaluate(AIM, share):
            x, y = box["x"] + x * box["width"], box["y"] + y * box["height"]
            page.mouse.move(x, y)
            page.mouse.down()
            if kind == "drag":
                page.mouse.move(x + dx, y, steps=3)
            page.mouse.up()
        assert page.evaluate(NONSENSE) is None, page.url


# What a reader would call the page: its run, its parts and its words.
SEEN = """() => [
  location.search.replace(/[?&]view=\\w+/, "").replace("&", "?").split(/[?&]/).sort(),
  location.hash,
  document.getElementById("scene").dataset.show,
  ...["banner", "plan", "streaming-text"].map((id) => {
    const element = document.querySelector(`[data-testid=${id}]`);
    return element.hidden ? "" : element.innerText;
  }),
]"""


def seen(scene):
    scene.page.evaluate("() => new Promise((resolve) => setTimeout(resolve, 300))")
    return scene.frame.evaluate(SEEN)


def open_a_lesson(scene, chance):
    if not scene["drawer"].is_visible():
        scene.button("Explore").click()
    scene.button("Lessons").click()
    scene.frame.locator(f"[data-lesson={chance.choice(['stall', 'prompt'])}]").click()


def close(scene):
    scene["banner"].get_by_role("button", name="Close").click()


def finish_the_tour(scene):
    while scene.button("Next").is_visible():
        scene.button("Next").click()
        scene.settle()
    scene.button("Done").click()


def choose(scene, preset):
    scene["setting-preset"].select_option(preset)


# Each opens something, and has a way back.
DETOURS = [
    (lambda scene, _: scene.button("Show me around").click(), finish_the_tour),
    (lambda scene, _: choose(scene, "real_held"), lambda scene: choose(scene, "own")),
    (open_a_lesson, close),
    (lambda scene, _: scene.button("Reset").click(), lambda scene: scene.button("Undo").click()),
    (lambda scene, _: choose(scene, "real_stall"), close),
    (lambda scene, _: scene.button("Show me around").click(), close),
]


def test_closing_or_undoing_gives_back_own_words_and_settings_through_reloads(visit, live_url):
    scene, chance = visit(live_url).open(), random.Random(1)
    use_words(scene, "Hi?", "Hi there, and welcome")
    expect(scene["streaming-text"]).to_have_text("Hi there, and welcome")
    for turn in range(cases(40)):
        scene.type("latency_ms", chance.choice([0, 400, 900]))
        before = seen(scene)
        go, come_back = DETOURS[turn] if turn < len(DETOURS) else chance.choice(DETOURS)
        go(scene, chance)
        assert seen(scene) != before
        if turn == 0 or chance.random() < 0.4:
            scene.page.reload()
        come_back(scene.ready())
        expect(scene["streaming-text"]).to_have_text("Hi there, and welcome")
        assert seen(scene) == before, turn


def test_the_tour_gives_back_an_open_lesson_and_closing_that_gives_back_undo(scene):
    start = seen(scene.open(latency_ms=333))
    scene.button("Reset").click()
    open_a_lesson(scene, random.Random(1))
    scene.type("chunk_tokens", 3)
    lesson = seen(scene)
    scene.button("Show me around").click()
    close(scene)
    assert seen(scene) == lesson
    close(scene)
    scene.button("Undo").click()
    assert seen(scene) == start
