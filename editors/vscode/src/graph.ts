// The flow's graph beside its script. A click on a step goes to its text, and the cursor marks it.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { type Ask, type Place, positionOf, SCRIPT_SCHEME } from "./scripts";

type Graph = { svg: string; steps: { start: Place; end: Place }[] };

// Longer than the server waits before it checks the whole factory.
const REDRAW_MILLISECONDS = 400;

const page = (nonce: string) => `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'">
<style>body { padding: 0 } svg { max-width: none } a.current rect { stroke-width: 4px !important }</style>
<div id="graph"></div>
<script nonce="${nonce}">
  const editor = acquireVsCodeApi();
  // In the middle, so that its neighbours show too.
  function reveal() {
    const step = document.querySelector("a.current");
    const box = step?.getBoundingClientRect();
    if (box && (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight))
      step.scrollIntoView({ block: "center", inline: "center" });
  }
  addEventListener("resize", reveal);
  addEventListener("message", ({ data }) => {
    if (data.svg) document.getElementById("graph").innerHTML = data.svg;
    document.querySelector("a.current")?.classList.remove("current");
    document.querySelector('a[href="#' + data.step + '"]')?.classList.add("current");
    reveal();
  });
  addEventListener("click", (click) => {
    const link = click.target.closest("a");
    click.preventDefault();
    click.stopPropagation();
    if (link) editor.postMessage({ step: Number(link.getAttribute("href").slice(1)) });
  }, true);
  editor.postMessage({});
</script>`;

export class GraphView {
  private panel: vscode.WebviewPanel | undefined;
  private editor: vscode.TextEditor | undefined;
  private steps: vscode.Range[] = [];
  private timer: NodeJS.Timeout | undefined;
  readonly listeners = [
    vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === this.editor) void this.panel?.webview.postMessage({ step: this.currentStep() });
    }),
    vscode.languages.onDidChangeDiagnostics(() => this.redrawSoon()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => document === this.editor?.document && this.redrawSoon()),
  ];

  constructor(private readonly ask: Ask) {}

  show(editor: vscode.TextEditor | undefined): void {
    if (editor?.document.uri.scheme !== SCRIPT_SCHEME) return;
    if (!this.panel) {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.panel = vscode.window.createWebviewPanel("dflint.graph", "Flow graph", place, { enableScripts: true });
      this.panel.webview.html = page(randomUUID());
      this.panel.onDidDispose(() => (this.panel = undefined));
      this.panel.webview.onDidReceiveMessage(({ step }: { step?: number }) =>
        step === undefined ? this.redraw() : this.goTo(step));
    }
    this.follow(editor);
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor?.document.uri.scheme !== SCRIPT_SCHEME) return;
    this.editor = editor;
    this.redrawSoon();
  }

  private currentStep(): number {
    return this.steps.findIndex((range) => this.editor && range.contains(this.editor.selection.active));
  }

  private goTo(step: number): void {
    const at = this.steps[step]?.start;
    if (!at || !this.editor) return;
    const viewColumn = this.editor.viewColumn ?? vscode.ViewColumn.One;
    void vscode.window.showTextDocument(this.editor.document, { viewColumn, selection: new vscode.Range(at, at) });
  }

  private redrawSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.redraw(), REDRAW_MILLISECONDS);
  }

  private async redraw(): Promise<void> {
    if (!this.panel || !this.editor) return;
    const textDocument = { uri: this.editor.document.uri.toString() };
    // The last picture stays while the server is away.
    const graph = await this.ask<Graph | null>("dflint/graph", { textDocument }).catch(() => null);
    if (!graph) return;
    this.steps = graph.steps.map(({ start, end }) => new vscode.Range(positionOf(start), positionOf(end)));
    await this.panel?.webview.postMessage({ svg: graph.svg, step: this.currentStep() });
  }
}
