// References, renames, suggestions and completion in VS Code. Each test checks the saved files.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const { after, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { Editor, writeFile } = require("./code_server.cjs");

const home = fs.mkdtempSync(`${os.tmpdir()}/dflint-`);
const editor = new Editor(home);
const FLOW = `${home}/shop/dataflow/Sales.json`;
const PIPELINE = `${home}/shop/pipeline/Nightly.json`;
const read = (file) => fs.readFileSync(file, "utf8");
const press = (key) => editor.page.keyboard.press(key);
const see = (selector, hasText) => editor.page.locator(selector, { hasText }).first().waitFor();

// "|" marks the cursor.
async function moveTo(file, place) {
  await editor.open(file.split("/").pop());
  const lines = read(file).slice(0, read(file).indexOf(place.replace("|", "")) + place.indexOf("|")).split("\n");
  await editor.goTo(lines.length, lines.at(-1).length + 1);
}

async function expectSaved(file, text) {
  for (let tries = 0; tries < 30 && !read(file).includes(text); tries++) {
    await sleep(500);
    await press("Control+s");
  }
  assert.ok(read(file).includes(text), read(file));
}

async function rename(file, place, name) {
  await moveTo(file, place);
  await press("F2");
  await editor.page.locator("input.rename-input:focus").fill(name);
  await press("Enter");
}

async function complete(file, place, label) {
  await moveTo(file, place);
  await press("Control+Space");
  await editor.page.locator(".suggest-widget .monaco-list-row", { hasText: label }).first().click();
}

before(async () => {
  const write = (file, name, properties) => writeFile(file, JSON.stringify({ name, properties }, null, 1));
  write(FLOW, "Sales", { type: "MappingDataFlow", typeProperties: { scriptLines: [
    "parameters{ rate as integer }",
    "source(output(NetAmount as double, NetTax as double)) ~> In",
    "In derive(gross = NetAmount * $rate, tax = NetTaxx) ~> D",
    "D, In exists(true(), broadcast: 'off') ~> E",
    "E sink(mapColumn(gross, tax)) ~> Out"] } });
  write(PIPELINE, "Nightly", { parameters: { first: { type: "int" }, final: { type: "int" } }, activities: [
    { name: "Load", type: "ExecuteDataFlow", typeProperties: { dataflow: { referenceName: "Sa",
      type: "DataFlowReference", parameters: { rate: "@pipeline().parameters.first" } } } }] });
  editor.setProgram(process.env.DFLINT);
  await editor.start(`${home}/shop`);
  await editor.open("Sales.json");
  await press("Control+b");
  await editor.page.locator(".squiggly-error, .squiggly-warning").first().waitFor({ state: "attached", timeout: 90000 });
});

after(async () => {
  await editor.stop();
  fs.rmSync(home, { recursive: true, maxRetries: 5 });
});

test("a suggestion is a quick fix", async () => {
  await moveTo(FLOW, "NetT|axx");
  // The key does nothing until the server has answered for the cursor's place.
  await see(".lightBulbWidget, [class*='codicon-gutter-lightbulb']");
  await press("Control+Period");
  await see(".action-widget .focused", 'Change to "NetTax"');
  await press("Enter");
  await expectSaved(FLOW, "tax = NetTax)");
});

test("completion replaces the whole word, and knows options, references and expressions", async () => {
  await complete(FLOW, "= Net|Tax", "NetAmount");
  await expectSaved(FLOW, "tax = NetAmount)");
  await complete(FLOW, "'|off", "auto");
  await expectSaved(FLOW, "'auto'");
  await complete(PIPELINE, '"S|a"', "Sales");
  await expectSaved(PIPELINE, '"Sales"');
  await complete(PIPELINE, "parameters.fi|rst", "final");
  await expectSaved(PIPELINE, 'parameters.final"');
});

test("a column is renamed, and the sink keeps its name", async () => {
  await rename(FLOW, "gr|oss =", "total");
  await expectSaved(FLOW, "mapColumn(gross = total,");
});

test("parameters are renamed across files", async () => {
  await rename(PIPELINE, "parameters.fi|nal", "last");
  await expectSaved(PIPELINE, '"last": {');
  await rename(FLOW, "$ra|te", "factor");
  await expectSaved(FLOW, "$factor");
  await expectSaved(PIPELINE, '"factor":');
});

test("a refusal says why", async () => {
  await rename(FLOW, "= Net|Amount", "net");
  await see("body", "finds the column in its data");
  await press("Escape");
});

test("references are listed across files", async () => {
  await moveTo(FLOW, "$fa|ctor");
  await press("Shift+F12");
  await see(".peekview-title", "References (3)");
});
