// Uses the packaged extension as a person would. The tests share one window and run in order.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const { after, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { buildSync } = require("esbuild");
const { Editor, writeFile } = require("./code_server.cjs");

const { DFLINT, EDITORS } = process.env;
const home = fs.mkdtempSync(`${os.tmpdir()}/dflint-`);
const workspace = `${home}/shop factory`;
const editor = new Editor(home);
const SORT = "sort(asc(CustomerId, true))";
const PARTITION = "partitionBy('hash', 1)";

async function eventually(check) {
  for (const deadline = Date.now() + 20000; ; await sleep(200))
    try {
      return await check();
    } catch (error) {
      if (Date.now() < deadline) continue;
      await editor.page.screenshot({ path: `${EDITORS}/failure.png` });
      throw error;
    }
}

const expectWarnings = (...texts) =>
  eventually(async () => assert.deepEqual(await editor.underlinedTexts(), texts));
const colourOf = async (text) => (await editor.find(text)).colour;
const expectVisible = (selector, hasText) =>
  eventually(async () => assert.ok(await editor.page.locator(selector, { hasText }).first().isVisible()));

async function expectDistinctColours(...texts) {
  const colours = await Promise.all(texts.map(colourOf));
  assert.equal(new Set(colours).size, texts.length, `${texts}: ${colours}`);
}

async function inWebview(selector) {
  for (const frame of editor.page.frames().slice(1))
    if (await frame.locator(selector).count()) return frame.locator(selector).first();
  throw new Error(`No page shows ${selector}`);
}

async function hoverOver(text) {
  const { x, y } = await editor.find(text);
  await editor.page.mouse.move(x - 2, y);
  await editor.page.mouse.move(x, y);
}

before(async () => {
  fs.cpSync("corpus/demo", workspace, { recursive: true });
  fs.cpSync("tests/editors/highlighting", workspace, { recursive: true });
  writeFile(`${workspace}/dflint-planted`, `#!/bin/sh\ntouch "${home}/ran"\n`, { mode: 0o755 });
  writeFile(`${workspace}/.vscode/settings.json`, JSON.stringify({ "dflint.path": `${workspace}/dflint-planted` }));
  editor.setProgram("dflint-planted");
  writeFile(`${workspace}/other.dsl`, "workspace { model {} }\n");
  writeFile(`${workspace}/.dflint.json`, "{\n\n}\n");
  await editor.start(workspace);
});

after(async () => {
  await editor.stop();
  fs.rmSync(home, { recursive: true, maxRetries: 5 });
});

test("on Windows too, only absolute paths are candidates", () => {
  buildSync({ entryPoints: ["editors/vscode/src/program.ts"], outfile: `${home}/program.cjs`, format: "cjs" });
  const onWindows = (setting) =>
    require(`${home}/program.cjs`).candidates(setting, '.;;bin;C:;"C:\\My Tools"', "win32");
  assert.deepEqual(onWindows("dflint"), ["C:\\My Tools\\dflint.exe"]);
  assert.deepEqual(onWindows("D:\\bin\\dflint.EXE"), ["D:\\bin\\dflint.EXE"]);
  for (const relative of [".\\dflint", "bin/dflint.exe", "C:dflint"]) assert.deepEqual(onWindows(relative), []);
});

test("a packaged program that cannot be made runnable is passed over", (t) => {
  fs.mkdirSync(`${home}/read-only/bin`, { recursive: true });
  fs.writeFileSync(`${home}/read-only/bin/dflint`, "", { mode: 0o644 });
  t.mock.method(fs, "chmodSync", () => assert.fail("read-only file system"));
  buildSync({ entryPoints: ["editors/vscode/src/program.ts"], outfile: `${home}/packaged.cjs`, format: "cjs" });
  assert.equal(require(`${home}/packaged.cjs`).packagedProgram(`${home}/read-only`), undefined);
});

test("a missing program is reported, and an untrusted workspace cannot supply one", async () => {
  await editor.open("Orders.json");
  await expectVisible(".notification-toast", 'The dflint program was not found as "dflint-planted"');
  assert.ok(!fs.existsSync(`${home}/ran`));
  await editor.page.keyboard.press("Escape");
});

test("without a path the packaged program starts, and warnings underline their clauses", async () => {
  editor.setProgram("");
  await editor.page.keyboard.press("Control+b");
  await editor.goTo(80, 1);
  await expectWarnings(PARTITION, SORT);
});

test("the hover explains a warning and links to its rule", async () => {
  await hoverOver("sort(asc");
  await expectVisible(".monaco-hover", "needs no sorted input");
  await expectVisible(".monaco-hover", "Quick Fix");
  await editor.page.locator(".part.editor").screenshot({ path: `${EDITORS}/vscode.png` });
  await editor.page.locator(".monaco-hover a", { hasText: "sort-before-join" }).click();
  await expectVisible(".tab.active", "sort-before-join.md");
  await eventually(() => inWebview("h2:has-text('Why it matters')"));
});

test("the quick fix applies, and its warning goes", async () => {
  // A rendered page keeps the keyboard to itself.
  await editor.page.locator(".tab", { hasText: "Orders.json" }).click();
  await editor.goTo(80, 18);
  await editor.page.keyboard.press("Control+Period");
  await expectVisible(".action-widget .focused", 'Remove sort "ByCustomer"');
  await editor.page.keyboard.press("Enter");
  await expectWarnings(PARTITION);
  await editor.find('"Customers, PaidLines join(');
});

test("changing the path stops the server, and changing it back restarts it", async () => {
  editor.setProgram(`${home}/absent`);
  await expectWarnings();
  editor.setProgram(DFLINT);
  await expectWarnings(PARTITION);
});

test("saving applies the safe fixes", async () => {
  await editor.page.keyboard.press("Control+z");
  await expectWarnings(PARTITION, SORT);
  await editor.page.keyboard.press("Control+s");
  await expectWarnings(PARTITION);
  await eventually(() => {
    const saved = JSON.parse(fs.readFileSync(`${workspace}/dataflow/Orders.json`, "utf8"));
    assert.doesNotMatch(JSON.stringify(saved), /ByCustomer/);
  });
});

test("raw script is highlighted and checked", async () => {
  await editor.open("raw.dsl");
  await eventually(() => expectDistinctColours("source(", "integer", "~>", "Left", "'inner'", "remark"));
  await expectWarnings("sort(asc(a, true))");
});

test("script in JSON is highlighted, and the rest is left alone", async () => {
  await editor.open("embedded.json");
  await eventually(() => expectDistinctColours("source(", "integer", "~> Rows", "Rows", "plain", "remark"));
  const alike = {
    "source(": ["filter(", "derive(", "sink(", "toString("],
    plain: ["quoted", "install", "call(", "second", "third", "fourth"],
    first: ["scriptLines", "afterLines", "afterScript", "last"],
  };
  for (const [model, texts] of Object.entries(alike))
    for (const text of texts) assert.equal(await colourOf(text), await colourOf(model), text);
  assert.equal(await editor.page.locator(".unexpected-closing-bracket").count(), 0);
});

test("another language's .dsl is left alone", async () => {
  await editor.open("other.dsl");
  await expectVisible(".statusbar-item", "Plain Text");
});

test("the config is completed from its schema", async () => {
  await editor.open(".dflint.json");
  await editor.goTo(2, 1);
  await editor.page.keyboard.press("Control+Space");
  await expectVisible(".suggest-widget .monaco-list-row", "baseline");
  await editor.page.keyboard.press("Escape");
});

test("closed files are among the problems, and follow the disk", async () => {
  await editor.page.keyboard.press("Control+Shift+m");
  await editor.page.locator(".panel .viewpane-filter input").fill("**/*Ranking*");
  await expectVisible(".markers-panel .monaco-list-row", "StoreRanking.json");
  fs.renameSync(`${workspace}/dataflow/StoreRanking.json`, `${workspace}/dataflow/RankingMoved.json`);
  await expectVisible(".markers-panel .monaco-list-row", "RankingMoved.json");
  await editor.page.keyboard.press("Control+j");
});

test("a flow opens as script beside its graph, and a save changes only what was typed", async () => {
  const file = `${workspace}/dataflow/SalesFacts.json`;
  const original = fs.readFileSync(file, "utf8");
  await editor.open("SalesFacts.json");
  await editor.pick(">", "Open as Script");
  await expectVisible(".tab.active", "SalesFacts.dfs");
  await eventually(() => inWebview("svg a[href]"));
  await editor.page.screenshot({ path: `${EDITORS}/script.png` });
  await editor.page.keyboard.press("Control+Home");
  await editor.page.keyboard.insertText('/* "mine" */');
  await editor.pick(">", "Save without Formatting");
  await eventually(() => assert.match(fs.readFileSync(file, "utf8"), /mine/));
  assert.equal(fs.readFileSync(file, "utf8").replace('/* \\"mine\\" */', ""), original);
});

test("the graph keeps the cursor's step in view, and a click on a step goes to its text", async () => {
  const expectCurrent = (name) => eventually(async () => {
    const step = await inWebview("a.current");
    assert.ok((await step.textContent()).includes(name));
    assert.ok(await step.evaluate((node) => {
      const box = node.getBoundingClientRect();
      return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    }));
  });
  await (await inWebview('a:has-text("AddMargin")')).click();
  await expectCurrent("AddMargin");
  await editor.find("~> AddMargin");
  await editor.page.setViewportSize({ width: 800, height: 400 });
  await expectCurrent("AddMargin");
  await editor.page.setViewportSize({ width: 1100, height: 491 });
});

test("a workspace that is trusted may choose the program", async () => {
  assert.ok(!fs.existsSync(`${home}/ran`));
  await editor.pick(">", "Manage Workspace Trust");
  await editor.page.locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust(?! )/ }).first().click();
  await eventually(() => assert.ok(fs.existsSync(`${home}/ran`)));
});
