// Every cap on what dflint reads, works out or shows. docs/limits.md states each for users.
// Azure's own limits are facts, and stand with the rules that check them.
#pragma once

enum {
    // Spans are 32-bit offsets, and a tree takes a few times the size of its file.
    MAX_FILE_BYTES = 128 * 1024 * 1024,

    // Open brackets, in JSON and in script. Code may recurse once a bracket, never once an
    // operator.
    MAX_NESTING = 1000,

    // A JSON key with what parts it from its value. A node counts it in 16 bits.
    MAX_KEY_BYTES = 65535,

    // After this many, the rest of a script is noise.
    MAX_SYNTAX_ERRORS = 100,

    // Column versions kept for one flow. A wide stream through many selects could fill any machine.
    MAX_TRACKED_COLUMNS = 3 * 1000 * 1000,

    // What is known of values. Past any of these, less is known and nothing is refused.
    MAX_TRACKED_VALUES = 2 * 1000 * 1000, // columns of all streams of one flow
    MAX_VALUE_OPTIONS = 16,
    MAX_CONDITION_WORK = 20 * 1000, // tests and look-ups for one condition
    MAX_COMPARED_TERMS = 200,       // of one && or || chain, for a term that is written twice
    MAX_STREAM_KEYS = 4,
    MAX_KEY_COLUMNS = 64,

    // For a flow as Spark SQL.
    MAX_BOUND_FLOWLETS = 200, // calls, nested ones included
    MAX_PIVOT_COLUMNS = 10 * 1000,
    MAX_PARAMETER_DEPTH = 8, // values that use other parameters

    // For the estimate of cost.
    MAX_COUNTED_RUNS = 1000 * 1000 * 1000, // of one activity in one firing
    MAX_FIRING_CLUSTERS = 32,
    MAX_SAVING_WORK = 20 * 1000 * 1000, // runs that are held against a finding
    MAX_COST_ROWS = 10,

    // Links that `lineage` follows for one flow. Each of n columns can come through n steps, and
    // nested flowlets multiply.
    MAX_LINEAGE_LINKS = 3 * 1000 * 1000,
    // A step in nested flowlets is named after all its callers. So much of that counts as a link.
    LINEAGE_NAME_BYTES_A_LINK = 16,

    // What one ARM expression may expand to, since variables can double each other.
    MAX_TEMPLATE_EXPANSION_BYTES = 16 * 1024 * 1024,

    // One SQL text. A link is one column or table that a name is compared with or that is handed
    // on;
    // each "*" hands on all of them.
    MAX_SQL_BYTES = 1024 * 1024,
    MAX_SQL_NESTING = 200,
    MAX_SQL_NAME_BYTES = 512,
    MAX_SQL_LINKS_PER_BYTE = 16,

    // One expression as Spark SQL. Locals and library functions are written out, and can double.
    MAX_SPARK_EXPRESSION_BYTES = 1024 * 1024,

    // Rounds of fixing, then checking again. Real factories settle in three.
    MAX_FIX_ROUNDS = 100,

    MAX_JOBS = 256,

    // What the expression for one name may expand to. Azure's names are under 300 characters, and a
    // template has thousands of references.
    MAX_NAME_EXPANSION_BYTES = 8192,

    // A glob or a regular expression in the config; the latter also with its repeats written out.
    MAX_PATTERN_BYTES = 1000,
    MAX_PATTERN_NESTING = 20,
    MAX_PATTERN_EMPTY_CHOICES = 8, // see base/matcher.c

    // Every file is tried against every glob.
    MAX_CONFIG_GLOBS = 10 * 1000,

    // What a regular expression is tried on. Azure allows no name this long.
    MAX_MATCHED_NAME_BYTES = 1024,

    // Git's own config files for one repository, which can include each other.
    MAX_GIT_CONFIG_FILES = 100,

    // Strings within strings that the search for secrets decodes. Each level reads the text again.
    MAX_LITERAL_NESTING = 8,

    // How much of one secret the output filter can recognise away from its file.
    MAX_REMEMBERED_SECRET_BYTES = 64 * 1024,

    // A column pattern runs once for each column, so a large one is left undecided.
    MAX_COLUMN_PATTERN_NODES = 200,
    // The parts of a flow's patterns, each counted for every column that it is tried on.
    MAX_COLUMN_PATTERN_WORK = 10 * 1000 * 1000,

    // What a constant expression may build, since each step can double it.
    MAX_FOLDED_TEXT_BYTES = 4096,
    MAX_FOLDED_ITEMS = 100,

    // Self-joins double a name's copies, and past a few of them no reference can be told apart.
    MAX_NAMESAKES = 6,

    // Keeps a long chain that feeds many joins from taking quadratic time.
    MAX_STEPS_TO_ORIGIN = 32,

    // What runs before what is kept for each pair of activities. Azure allows 120 in a pipeline.
    MAX_ORDERED_ACTIVITIES = 2000,

    // Working out a pipeline expression. Parameters and variables can double each other, and calls
    // in loops multiply.
    MAX_EVALUATION_STEPS = 2000,
    MAX_VALUE_BYTES = 256 * 1024,
    MAX_PARAMETER_LOOKUPS = 100,
    MAX_KNOWN_ROUNDS = 500,
    MAX_INVOCATIONS = 500,
    MAX_INVOCATIONS_A_LINK = 10,
    MAX_CALL_DEPTH = 20,

    // Azure's longest path has 1,024 characters.
    MAX_DATA_NAME_BYTES = 2048,

    // Uses of data that are compared for one pipeline or trigger, to find those that clash.
    MAX_RACE_COMPARISONS = 200 * 1000,

    // Names and uses that a rule compares one use of data with.
    MAX_COMPARED_USES = 2000,

    // Uses and steps that `impact` looks at. Each of n tables can be read by n jobs.
    MAX_IMPACT_USES = 3 * 1000 * 1000,

    // Activities side by side whose conditions are followed, a bit for each. Azure allows 120.
    MAX_WIRED_ACTIVITIES = 128,

    // "Did you mean": past these, comparing names costs more than it helps.
    MAX_COMPARED_BYTES = 128,
    MAX_TYPOS = 3,
    MAX_SUGGESTING_FINDINGS = 100,
    MAX_SUGGESTED_RESOURCES = 5000,

    // The language server: a whole file at the limit, with room for its escapes.
    MAX_MESSAGE_BYTES = 2 * MAX_FILE_BYTES,
    MAX_HEADER_BYTES = 1024,

    // Sets of rules are arrays.
    MAX_RULES = 128,

    // What is shown. The first is above Azure's longest names.
    MAX_QUOTED_BYTES = 300,
    MAX_ABBREVIATED_BYTES = 60,

    // Structures that hold each other twice grow exponentially.
    MAX_SPELLING_BYTES = 2000,
    MAX_EXCERPT_LINE_BYTES = 110,
    MAX_MARKED_LINES = 4,
    MAX_CONDITION_BYTES = 400,

    // Azure's limit on a step's name is not documented; its other names may have 260 characters.
    MAX_NAME_STEM_BYTES = 100,
    MAX_LAYOUT_SAMPLE_BYTES = 4096,

    // More missing columns than this in one step have one cause, such as a changed source.
    MAX_SEPARATE_FINDINGS = 3,
    // Terms of a join that test one side. Apart, each takes a round of fixing.
    MAX_SEPARATE_TERMS = 3,
    MAX_SUGGESTED_KEYS = 3,
    MAX_RELATED_RUNS = 5,
    MAX_SHOWN_IN_FULL = 3,
    MAX_UNFOLDED_FINDINGS = 10,
    MAX_RULES_IN_FULL = 15,
    MAX_FIRST_THINGS = 5,
    MAX_SHOWN_RELATED = 5,
    MAX_NAMED_STALE_ENTRIES = 5,
    MAX_LISTED_FLOWS = 20,
    MAX_PARTS_A_PHASE = 5,
    MAX_STEPS_A_PART = 4,
    MAX_DIFF_COLUMNS = 8,
    MAX_DIFF_VALUE_BYTES = 200,
    MAX_DIFF_LINES = 30,
    MAX_DIFF_NEW_LINES = 5,
    MAX_DIFF_NEW_SETTINGS = 12,
    MAX_DIFF_RISKS = 10,
    MAX_COMMENT_VALUE_BYTES = 400,

    // GitHub takes 65,536 characters. The rest is room for the closing lines and a caller's own.
    MAX_COMMENT_BYTES = 60000,
    MAX_COMMENTED_PER_RULE = 10,

    // GitHub rejects a run with more results, and shows no more locations.
    MAX_SARIF_RESULTS = 25000,
    MAX_SARIF_RELATED = 100,

    // Mermaid draws nothing past these, unless the page that hosts it raises them.
    MAX_MERMAID_EDGES = 500,
    MAX_MERMAID_CHARACTERS = 50000,

    // Past these a picture of data is folded. A cross line is one that a tree would not have.
    MAX_BOXES_WITH_EVERY_RUN = 40,
    MAX_UNFOLDED_BOXES = 150,
    MAX_FOLDED_BOXES_IN_A_PART = 60,
    MAX_CROSS_LINES = 40,

    // An overview, which is what is drawn when folding is not enough.
    MAX_PLACES = 20,
    MAX_OVERVIEW_WORK = 20,
    MAX_OVERVIEW_LINES = 5,
    MAX_PLACE_DEPTH = 4,

    // The other names in a drawing's list are counted.
    MAX_NAMES_IN_A_BOX = 4,
    MAX_NAMES_IN_A_LINE = 2,

    // Work that grows with the square of these.
    MAX_PAIRED_USES = 200,
    MAX_DRAWN_OVERLAPS = 200 * 1000,

    // Graphviz refuses a long string, and a node wider than about 65,000 points.
    MAX_DOT_LINE_BYTES = 200,

    // Past these a browser crawls.
    MAX_SHOWN_SCRIPT_BYTES = 1024 * 1024,
    MAX_DRAWN_STEPS = 1000,
    MAX_FINDINGS_WITH_SNIPPETS = 1000,
    MAX_MARKED_BYTES = 1000,
    MAX_HUNKS = 20,
    MAX_HUNK_BYTES = 16 * 1024,
    MAX_COLOURED_LENGTH = 2000,
    MAX_DIFF_CELLS = 250 * 1000,
    MAX_INDENTS = 16,
    MAX_HOVER_COLUMNS = 200,

    // What `run` brings back from Spark.
    MAX_PREVIEW_ROWS = 10,
    MAX_MEASURED_PARTITIONS = 100 * 1000,

    // Each fix is tried before an editor offers it.
    MAX_OFFERED_FINDINGS = 20,
};
