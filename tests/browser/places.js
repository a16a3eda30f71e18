// Addresses, the order of findings, and what the page says of its run.
const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {test} = require('node:test');
const {pathToFileURL} = require('node:url');
const {DEMO, folder, dflint, check, findingsOf, scriptFile, sortedJoin, withTab, withReport, focusIs,
       focusIsInSight} = require('./harness.js');

const address = page => page.evaluate(() => location.href);
const travel = (page, steps) => page.evaluate(n => new Promise(resolve => {
  addEventListener('popstate', () => resolve(), {once: true});
  history.go(n);
}), steps);
const focusedText = page => page.evaluate(() => document.activeElement.textContent);

// The controls, and the list that they lead to.
const shown = page => page.evaluate(() => {
  const all = selector => [...document.querySelectorAll(selector)];
  return {
    controls: all('#filters input, #filters select').map(c => (c.type === 'checkbox' ? c.checked : c.value)),
    rules: all('.rule[aria-pressed=true] .label').map(label => label.textContent),
    status: document.getElementById('status').textContent,
    list: all('.subject').map(subject => [subject.querySelector('strong').textContent, subject.open]),
    cards: all('.subject[open] .finding h3').map(heading => heading.textContent),
  };
});

for (const isServed of [false, true])
  test(`Back, Forward, reload and a copied link keep the filters, from ${isServed ? 'a server' : 'a file'}`, () =>
    withReport(DEMO, {isServed}, async page => {
      const states = [await shown(page)];
      for (const act of [() => page.uncheck('[name=error]'), () => page.locator('#text').pressSequentially('orders'),
                         () => page.selectOption('#fixable', 'safe unsafe'),
                         () => page.click('.rule:has-text("single-partition")'), () => page.click('.subject > summary')]) {
        await act();
        assert.notDeepEqual(await shown(page), states.at(-1));
        states.push(await shown(page));
      }
      await withTab(await address(page), {}, async copy => assert.deepEqual(await shown(copy), states.at(-1)));
      await page.reload();
      assert.deepEqual(await shown(page), states.at(-1));
      for (const state of states.toReversed().slice(1)) {
        await travel(page, -1);
        assert.deepEqual(await shown(page), state);
      }
      await travel(page, 2);
      assert.deepEqual(await shown(page), states[2]);
    }));

test('a finding and a flow have addresses, and Back and reload keep the scroll', () => withReport(DEMO, {}, async page => {
  await page.click('summary:has-text("SalesFacts")');
  await withTab(await address(page), {}, async copy => {
    assert.match(await focusedText(copy), /^SalesFacts/);
    assert.ok(await copy.isVisible('.subject:has(> summary:focus) .graph'));
  });
  const card = page.locator('.finding:has-text("missing-staging")');
  await withTab(await card.locator('.permalink').evaluate(link => link.href), {}, async copy => {
    assert.match(await focusedText(copy), /missing-staging/);
    assert.ok(await focusIsInSight(copy));
  });
  await card.locator('.to-graph').scrollIntoViewIfNeeded();
  const scroll = () => page.evaluate(() => Math.round(scrollY));
  const left = await scroll();
  await card.locator('.to-graph').dispatchEvent('click');
  assert.notEqual(await scroll(), left);
  await travel(page, -1);
  assert.equal(await scroll(), left);
  await page.evaluate(() => scrollTo(0, 333));
  await page.waitForFunction(() => Math.round(history.state.scroll) === 333);
  await page.reload();
  assert.equal(await scroll(), 333);
}));

test('an address leads past the first part of a crowded flow, and a stale one says so', () => {
  const file = scriptFile('far.dsl', Array.from({length: 210}, (_, i) => sortedJoin('S' + i, i)).flat());
  const {fingerprint} = JSON.parse(check(file, '--format', 'gitlab')).find(f => f.description.includes('"S209"'));
  return withReport(file, {}, async page => {
    await page.evaluate(id => (location.hash = 'finding=' + id), fingerprint);
    assert.match(await page.textContent('.finding:focus'), /"S209"/);
    assert.equal(await page.isVisible('#lost'), false);
    await page.evaluate(() => (location.hash = 'finding=gone&view=none&line=x'));
    await page.waitForSelector('#lost');
  });
});

test('opens on what the terminal says to fix first, and ranks again under a filter', () => withReport(DEMO, {}, async page => {
  const closing = String(check(DEMO)).split('Fix these first:')[1].match(/^\d\. .*/gm);
  const first = () => page.locator('#first .message').allTextContents();
  assert.equal((await first()).length, closing.length);
  (await first()).forEach((message, i) => assert.ok(closing[i].includes(message), message));
  assert.ok((await page.locator('.subject[open] .finding.error h3').boundingBox()).y < 700);
  const ranked = findingsOf(DEMO).sort((a, b) => a.rank - b.rank);
  const assertOrder = async findings => {
    assert.equal((await first())[0], findings[0].message);
    const names = [...new Set(findings.map(finding => finding.resource))];
    assert.deepEqual((await shown(page)).list.slice(0, names.length), names.map((name, i) => [name, i === 0]));
  };
  await assertOrder(ranked);
  await page.uncheck('[name=error]');
  await assertOrder(ranked.slice(1));
  await page.click('#first li:nth-child(2) a');
  assert.ok((await focusedText(page)).includes((await first())[1]));
  assert.ok(await focusIsInSight(page));
}));

for (const options of [[], ['--select', 'staging-location-missing']])
  test(`a pipeline's finding marks the flow's step and links to it ${options.join(' ')}`, () =>
    withReport([DEMO, ...options], {}, async page => {
      await page.click('.finding.error a.place');
      assert.ok(await focusIs(page, '.graph a:has(.step.error)'));
      assert.match(await focusedText(page), /^Sales.*1 error/);
      assert.ok(await focusIsInSight(page));
      await page.keyboard.press('Enter');
      assert.ok(await focusIs(page, '.row:has(mark.error)'));
      await page.click('.visit a');
      assert.ok(await focusIs(page, '.finding.error'));
    }));

test('says which run it is', () => {
  const copy = path.join(folder, 'shop');
  const git = (...words) => String(execFileSync('git',
    ['-C', copy, '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...words])).trim();
  fs.cpSync(DEMO, copy, {recursive: true});
  git('init', '-q', '-b', 'main');
  git('add', '.');
  git('commit', '-qm', 'first');
  git('checkout', '-qb', '<b>work');
  git('commit', '-qm', 'second', '--allow-empty');
  const short = name => git('rev-parse', name).slice(0, 10);
  const run = {cwd: copy, stdio: 'pipe'};
  execFileSync(process.env.DFLINT, ['check', '--base', 'main', '--ignore', 'dead-step', '--format', 'html',
                                    '--output', '../run.html'], run);
  return withTab(pathToFileURL(path.join(folder, 'run.html')).href, {}, async page => {
    const [factory, revision, base, rules] = await page.locator('#run dd').allTextContents();
    assert.deepEqual([factory, revision, base], ['shop', `${short('HEAD')} on <b>work`, `main at ${short('main')}`]);
    assert.match(rules, /without dead-step, chosen by --ignore dead-step$/);
    assert.match(await page.title(), /^shop/);
  });
});

test('says the revision of each factory, where only some are in Git', () => {
  const copies = ['clean', 'edited', 'loose'].map(name => path.join(folder, name));
  for (const copy of copies) fs.cpSync(DEMO, copy, {recursive: true});
  for (const copy of copies.slice(0, 2))
    for (const words of [['init', '-q', '-b', 'main'], ['add', '.'], ['commit', '-qm', 'first']])
      execFileSync('git', ['-C', copy, '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...words]);
  fs.appendFileSync(path.join(copies[1], 'dataflow/Orders.json'), '\n');
  return withReport(copies, {}, async page => {
    await page.click('#tabs a:has-text("Cost")');
    for (const [index, words] of [/on main\. Rules/, /on main, with uncommitted changes/, /not known to Git/].entries()) {
      await page.selectOption('#factory', {index});
      assert.match(await page.textContent('#factory-view'), words);
    }
  });
});

test('charts the estimate of dflint cost, and draws the data', () => withReport(DEMO, {}, async page => {
  const bill = JSON.parse(dflint('cost', DEMO, '--format', 'json'));
  await page.click('#tabs a:has-text("Cost")');
  await page.reload();
  assert.equal(await page.isVisible('#filters'), false);
  assert.ok((await page.textContent('.headline')).includes(`estimated ${bill.vcore_hours} vCore-hours`));
  assert.deepEqual(await page.locator('.assumptions li').allTextContents(), bill.assumptions);
  const hours = bill.flows.map(flow => flow.vcore_hours).filter(Boolean);
  const chart = page.locator('.chart').first();
  assert.deepEqual(await chart.locator('.hours strong').allTextContents(), hours.map(String));
  const widths = await chart.locator('.started').evaluateAll(bars => bars.map(bar => bar.offsetWidth));
  hours.forEach((value, i) => assert.ok(widths[i] > 20 && Math.abs(widths[i] / widths[0] - value / hours[0]) < 0.02));
  await page.click('#tabs a:has-text("Data graph")');
  assert.ok(await page.isVisible('.data-view .step:has-text("dw.FactSales")'));
  await page.click('.data-view a:has-text("SalesFacts")');
  assert.match(await focusedText(page), /^SalesFacts/);
  await travel(page, -1);
  assert.ok(await page.isVisible('.data-view .graph'));
}));
