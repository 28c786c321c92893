"""A question's stages, and the page's ways back, with no browser."""

import pytest

from tests.support.counts import cases

STAGES = """
  const { after, NOTHING_HIDDEN } = await load("#widgets/state/question.js");
  return events.reduce(after, NOTHING_HIDDEN);
"""
ASKED, PLAYS = (
    {"type": "asked"},
    {"type": "clock_moved", "playing": True, "finished": False, "t": 0},
)
ENDS = PLAYS | {"playing": False, "finished": True, "t": 9}
REWOUND = PLAYS | {"playing": False}
VOTE = {"type": "vote_opened", "vote": "a", "lostAPick": False}


def picks(choice):
    return {"type": "picked", "choice": choice}


def counts(choice):
    return {"type": "vote_counted", "counted": choice}


@pytest.mark.parametrize(
    ("events", "stage", "guess", "is_unconfirmed"),
    [
        ([picks(1), PLAYS], "revealed", None, False),
        ([ASKED, REWOUND, picks(0), picks(1)], "asking", 1, False),
        ([ASKED, picks(1), PLAYS, REWOUND, picks(2)], "running", 1, False),
        ([ASKED, picks(1), PLAYS, ENDS, picks(2), REWOUND], "revealed", 1, False),
        ([ASKED, picks(1), PLAYS, ENDS, ASKED], "asking", None, False),
        ([ASKED, picks(1), VOTE, PLAYS, ENDS], "voting", None, False),
        ([VOTE, picks(1), counts(None)], "voting", 1, True),
        ([VOTE, picks(1), counts(1)], "voting", 1, False),
        ([VOTE, picks(1), counts(1), counts(2)], "voting", 2, False),
        ([VOTE, picks(1), VOTE | {"type": "vote_revealed", "counted": 0}], "running", 0, False),
        ([VOTE, picks(1), VOTE | {"type": "vote_left"}, picks(2)], "asking", 2, False),
    ],
)
def test_a_question_goes_through_its_stages(node, events, stage, guess, is_unconfirmed):
    question = node.run(STAGES, events=events)
    got = [question[name] for name in ("stage", "guess", "isUnconfirmed")]
    assert got == [stage, guess, is_unconfirmed]


# Opens and closes detours at random, with changes and reloads in between. Each Close and each Undo
# must give back the page as it was before the opening or the Reset that it answers.
WALK = """
  const { Scene } = await load("#widgets/state/scene.js");
  const detours = await load("#widgets/state/detours.js");
  const { readLink } = await load("#widgets/state/link.js");
  const { timelineOf } = await load("#sim/closed_form/engine.js");
  const { deepStrictEqual } = await load("node:assert");
  const page = structuredClone(data);
  Object.assign(page.lessons.lesson.stall.values, { show: ["panes"], axis_ms: 900, token: 5 });
  let state = seed;
  const draw = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
  const host = { simulate: async (settings) => timelineOf(settings, page) };
  async function opened(query, memory) {
    const scene = new Scene(page, host, readLink(page, query).values, { matches: true });
    await scene.start(memory && structuredClone(memory));
    return scene;
  }
  const seen = ({ values: { view, t, step, ...values }, question, player }) =>
    ({ values, question, t: player.finished ? "end" : player.t, text: player.run.text.prompt });

  let scene = await opened("show=title,panes,model");
  let before = [];
  let checked = 0;
  const detour = async (isNew, open) => {
    if (isNew) before.push(seen(scene));
    await open();
  };
  const lesson = (kind, names) =>
    detour(kind === "tour" ? scene.lessonKind !== "tour" : !scene.lesson, () =>
      detours.openLesson(scene, kind, draw(names)));
  const steps = [
    () => scene.apply({ latency_ms: draw([0, 400, 900]), reader: draw([true, false]) }),
    () => scene.player.seek(draw([0, 300, Infinity])),
    () => scene.tell({ type: "picked", choice: draw([0, 1]) }),
    () => lesson("lesson", ["stall", "sooner", "prompt"]),
    () => lesson("tour", Object.keys(page.lessons.tour)),
    () => detour(!scene.values.question, () =>
      detours.ask(scene, { question: draw(["A?", "B?"]), choices: "a\\nb", answer: null })),
    () => detour(!detours.showsARecordingAlone(scene), () =>
      detours.choosePreset(scene, draw(["real_held", "real_stall"]))),
    async () => {
      const own = { ...page.presets.short, prompt: draw(["One", "Two"]), source: {} };
      if (!scene.recording) await detours.choosePreset(scene, "own", { own });
    },
    async () => {
      const [then, depth] = [seen(scene), scene.history.length];
      await detours.resetOrUndo(scene);
      deepStrictEqual(scene.values.show, ["title", "model", "panes"]);
      if (scene.history.length === depth) return;
      await detours.resetOrUndo(scene);
      deepStrictEqual(seen(scene), then);
    },
    async () => {
      const { values, question } = seen(scene);
      scene = await opened(scene.query, scene.memory);
      deepStrictEqual([seen(scene).values, scene.question], [values, question]);
    },
    ...Array(3).fill(async () => {
      if (!before.length) return;
      await detours.close(scene);
      deepStrictEqual(seen(scene), before.pop());
      checked++;
    }),
  ];
  for (let step = 0; step < count; step++) await draw(steps)();
  return checked;
"""


@pytest.mark.parametrize("seed", range(1, 5))
def test_closing_or_undoing_anything_gives_back_what_was_there(node, seed):
    count = cases(3000)
    assert node.run(WALK, seed=seed, count=count) > count / 20


ROOM = """
  const { Scene } = await load("#widgets/state/scene.js");
  const { Room } = await load("#widgets/hosts/classroom/room.js");
  const { readLink } = await load("#widgets/state/link.js");
  const { timelineOf } = await load("#sim/closed_form/engine.js");
  const host = { simulate: async (settings) => timelineOf(settings, data) };
  const scene = new Scene(data, host, readLink(data, "").values, { matches: true });
  const room = new Room(scene, () => {});
  const vote = { id: "first", keys: "lesson=sooner", round: 1, stage: "open" };
  room.receive({ vote, mine: null, earlier: null });
  room.pick(1);
  room.receive({ vote: { ...vote, id: "second", round: 2, stage }, mine: null, earlier });
  return scene.question.lostAPick;
"""


@pytest.mark.parametrize("stage", ["open", "revealed", "withdrawn"])
def test_a_phone_that_was_away_learns_whether_its_pick_in_the_last_vote_counted(node, stage):
    counted = [None, {"id": "first", "choice": 0}, {"id": "first", "choice": 1}]
    assert [node.run(ROOM, stage=stage, earlier=each) for each in counted] == [True, True, False]
