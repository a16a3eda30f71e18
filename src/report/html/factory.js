// Which run this is, and the two views of a whole factory: its cost and its data.

const ROWS_AT_ONCE = 12;
const NAMES_AT_ONCE = 3;

const figure = number =>
  number.toLocaleString('en', {maximumFractionDigits: number < 100 ? 1 : 0});
const shortCommit = commit => Object.assign(h('code', commit.slice(0, 10)), {title: commit});

// Of factories that are at one commit.
function revisionWords(alike) {
  const [{revision}] = alike;
  if (!revision) return 'not known to Git';
  return [shortCommit(revision.commit), revision.branch && ` on ${revision.branch}`,
          run.options.is_staged ? ', with the staged changes'
                                : alike.some(f => f.revision.has_edits) && ', with uncommitted changes'];
}

function ruleWords({count, added, dropped, config}) {
  const flags = Object.entries(run.options.selection).filter(([, names]) => names.length)
    .map(([flag, names]) => `--${flag} ${names.join(',')}`).join(' ');
  const changes = [[added, ' with '], [dropped, ' without ']].filter(([names]) => names.length);
  const isBrief = changes.every(([names]) => names.length <= 2 * NAMES_AT_ONCE);
  return [isBrief ? [changes.length ? `${count}: the default ones` : `the ${count} default ones`, changes.map(([names, word]) => word + names.join(', ')).join(', and')]
                  : String(count),
          (flags || config) && ', chosen by ', flags && h('code', flags), flags && config && ' and ',
          config && h('code', config)];
}

function runView() {
  // What differs between factories is said of each in its own views.
  const shared = valueOf => new Set(factories.map(f => JSON.stringify(valueOf(f)))).size === 1;
  const [first] = factories;
  const {base, is_staged} = run.options;
  const names = factories.slice(0, NAMES_AT_ONCE).map(factory => factory.name).join(', ');
  const more = factories.length - NAMES_AT_ONCE;
  const facts = first ? [
    [factories.length > 1 ? 'Factories' : 'Factory', h('strong', names, more > 0 && ` and ${more} more`)],
    ['Revision', shared(f => [f.revision?.commit, f.revision?.branch]) ? revisionWords(factories) : 'differs by factory'],
    ['Base', base ? [base, shared(f => f.revision?.base) && first.revision?.base && [' at ', shortCommit(first.revision.base)]]
                  : is_staged ? 'what the commit builds on' : 'none'],
    shared(f => f.policy.baseline) && first.policy.baseline && ['Baseline', h('code', first.policy.baseline)],
    ['Rules', shared(f => f.policy) ? ruleWords(first.policy) : 'differ by factory'],
  ] : [];
  document.title = [names, 'dflint report'].filter(Boolean).map(printable).join(' \u00b7 ');
  return facts.filter(Boolean).map(([term, words]) => h('div', h('dt', term), h('dd', words)));
}

// `rows` are {name, remark, started, stopped}, in vCore-hours.
function barChart(title, rows, limit) {
  const total = row => row.started + row.stopped;
  rows = rows.filter(total).sort((a, b) => b.started - a.started || b.stopped - a.stopped);
  if (!rows.length) return null;
  const most = rows.slice(0, limit).reduce((largest, row) => Math.max(largest, total(row)), 0);
  const bar = (kind, hours) => {
    const element = h('span.' + kind);
    element.style.width = (100 * hours) / most + '%';
    return hours && element;
  };
  const chart = h('section.chart', h('h2', title, h('small', 'estimated vCore-hours a month')),
    h('div', rows.slice(0, limit).map(row => h('div.item',
      h('span', row.name, h('small.muted', row.remark)),
      h('span.bars', bar('started', row.started), bar('stopped', row.stopped)),
      h('span.hours', row.started && h('strong', figure(row.started)),
        row.stopped && h('small.muted', `${row.started ? '+ ' : ''}${figure(row.stopped)} if started`)))),
      rows.length > limit &&
        button('.fold', () => chart.replaceWith(barChart(title, rows, Infinity)), `Show all ${rows.length}`)));
  return chart;
}

function costView(factory, limit = ROWS_AT_ONCE) {
  const {cost} = factory;
  const flows = cost.flows.map(flow => {
    const subject = subjectNamed(factory, 'data flow', flow.name);
    return {name: subject ? link('', {resource: subject.key}, flow.name) : flow.name,
            remark: `${figure(flow.runs_per_month || flow.stopped_runs_per_month)} runs a month, up to ${flow.most_cores} cores`,
            started: flow.vcore_hours, stopped: flow.stopped_vcore_hours};
  });
  const triggers = cost.triggers.map(({name, schedule, started, ended, vcore_hours: hours}) =>
    ({name, remark: schedule, started: started && !ended ? hours ?? 0 : 0, stopped: started && !ended ? 0 : hours ?? 0}));
  const uncounted = cost.triggers.filter(trigger => trigger.vcore_hours === null && trigger.flow_runs);
  const headline = cost.vcore_hours ? `An estimated ${figure(cost.vcore_hours)} vCore-hours a month.`
                                    : 'No started schedule in these files runs a data flow.';
  return [
    h('p.headline', h('strong', headline), cost.stopped_vcore_hours &&
      ` Schedules that are stopped or have ended would add an estimated ${figure(cost.stopped_vcore_hours)} vCore-hours a month.`),
    h('p.muted', 'Nothing was measured. The figures rest on the schedules and cluster sizes in the files, and on the assumptions below.'),
    h('div.charts', barChart('By data flow', flows, limit), barChart('By trigger', triggers, limit)),
    uncounted.length && [h('h2', 'Triggers with no monthly figure'), h('ul', uncounted.map(trigger =>
      h('li', `${trigger.name}: an estimated ${figure(trigger.vcore_hours_per_firing)} vCore-hours each time it fires`)))],
    h('h2', 'What the estimate rests on'),
    h('ul.assumptions', cost.assumptions.map(text => h('li', text))),
    h('p.muted', h('code', 'dflint cost'), ' takes those options and your price, and lists what could be saved.'),
  ];
}

function dataView(factory) {
  const {graph, notes, resources} = factory.data;
  const targetOf = number => {
    const subject = resources[number] && subjectNamed(factory, ...resources[number]);
    return subject && {resource: subject.key};
  };
  const view = graph && graphView(graph, {targetOf, choose: number => goTo(targetOf(number))});
  const intro = 'Tables and files, with the flows and activities that move rows between them. An underlined name leads to its findings.';
  return {content: [graph && h('p', intro), view?.element, notes.map(note => h('p.muted', note))], start: view?.start};
}

// Each view is made once, so that a graph keeps its zoom.
function showFactory(factory, name) {
  const panel = byId('factory-view');
  if (factory[name + 'Element']) return panel.replaceChildren(factory[name + 'Element']);
  const unread = h('p.empty', 'Only some files of this factory were read. Check its whole folder to see this.');
  const view = !factory[name] ? {content: unread} : name === 'cost' ? {content: costView(factory)} : dataView(factory);
  const facts = factories.length > 1 &&
    h('p.muted', factory.path, '. Revision: ', revisionWords([factory]), '. Rules: ', ruleWords(factory.policy), '.');
  panel.replaceChildren((factory[name + 'Element'] = h('div.' + name + '-view', facts, view.content)));
  view.start?.();
}

function printedFactory(factory) {
  const {name, cost, data} = factory;
  return [
    cost?.flows.length && h('section.cost-view', h('h2.part', 'Cost of ', name), costView(factory, Infinity)),
    data?.graph && h('section.data-view', h('h2.part', 'Data of ', name), printedGraph(data.graph),
                     data.notes.map(note => h('p.muted', note))),
  ];
}
