// VS Code with the packaged extension: code-server on loopback, shown in a headless Chromium.
const { execFileSync, spawn } = require("node:child_process");
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const USER_SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "workbench.enableExperiments": false,
  "json.schemaDownload.enable": false,
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "files.autoSave": "off",
  "editor.codeActionsOnSave": { "source.fixAll.dflint": "explicit" },
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.detectIndentation": false,
  "editor.tabSize": 1,
  "editor.guides.indentation": false,
  "editor.hover.above": false,
  "editor.scrollbar.horizontal": "hidden",
  "workbench.reduceMotion": "on",
  "breadcrumbs.enabled": false,
};

function writeFile(file, text, options) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, options);
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    const read = (chunk) => {
      const found = (log += chunk).match(/listening on (http:\/\/127\.0\.0\.1:\d+)\//);
      if (found) resolve(found[1]);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("exit", () => reject(new Error(`code-server ended:\n${log}`)));
  });
}

class Editor {
  constructor(home) {
    this.home = home;
  }

  // What the user sets for this machine, as opposed to the workspace.
  setProgram(program) {
    writeFile(`${this.home}/data/Machine/settings.json`, JSON.stringify({ "dflint.path": program }));
  }

  async start(workspace) {
    const { EDITORS, VSIX, PATH } = process.env;
    const bin = `${EDITORS}/conda/code-server/bin`;
    const password = randomUUID();
    // The "." on PATH must not lead the extension into the workspace.
    const env = { HOME: this.home, PATH: `.:${bin}:${PATH}`, PASSWORD: password, EXTENSIONS_GALLERY: "{}" };
    const common = ["--user-data-dir", `${this.home}/data`, "--disable-telemetry", "--disable-update-check"];
    writeFile(`${this.home}/data/User/settings.json`, JSON.stringify(USER_SETTINGS));
    execFileSync(`${bin}/code-server`, [...common, "--install-extension", VSIX], { env });
    this.server = spawn(`${bin}/code-server`, [...common, "--bind-addr", "127.0.0.1:0", "--disable-proxy"],
      { env, cwd: workspace, detached: true });
    const address = await addressOf(this.server);
    this.browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1100, height: 491 }, colorScheme: "dark" });
    this.page.setDefaultTimeout(40000);
    await this.page.request.post(`${address}/login`, { form: { password }, maxRedirects: 0 });
    await this.page.goto(`${address}/?folder=${encodeURIComponent(workspace)}`);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  }

  async pick(prefix, name) {
    await this.page.keyboard.press("Control+p");
    await this.page.locator(".quick-input-box input").fill(prefix + name);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
  }

  async open(name) {
    await this.pick("", name);
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
  }

  async goTo(line, column) {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.page.locator(".quick-input-list .focused", { hasText: `line ${line} ` }).waitFor();
    await this.page.keyboard.press("Enter");
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    // VS Code finishes closing the box in a timer, and loses a key that comes before it.
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }

  // Each visible character of the editor, with its colour and place.
  characters() {
    return this.page.locator(".editor-instance .view-lines").first().evaluate((lines) => {
      const found = [];
      const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
      for (let node; (node = walker.nextNode()); )
        for (let i = 0; i < node.length; i++) {
          const range = new Range();
          range.setStart(node, i);
          range.setEnd(node, i + 1);
          const { x, y, width, height } = range.getBoundingClientRect();
          const colour = getComputedStyle(node.parentElement).color;
          found.push({ text: node.data[i].replace("\u00a0", " "), colour, x: x + width / 2, y: y + height / 2 });
        }
      return found;
    });
  }

  async underlinedTexts() {
    const boxes = await this.page.locator(".squiggly-warning")
      .evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));
    const characters = await this.characters();
    return boxes.sort((a, b) => a.top - b.top).map((box) => characters
      .filter(({ x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom)
      .map(({ text }) => text).join(""));
  }

  async find(text) {
    const characters = await this.characters();
    const found = characters[characters.map((each) => each.text).join("").indexOf(text)];
    if (!found) throw new Error(`The editor does not show ${text}`);
    return found;
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode !== null) return;
    process.kill(-this.server.pid, "SIGKILL");
    await once(this.server, "exit");
  }
}

module.exports = { Editor, writeFile };
