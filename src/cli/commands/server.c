// dflint server
#include "lsp/server.h"
#include "base/parallel.h"
#include "cli/command.h"

static int run_server(const Arguments *arguments) {
    (void)arguments;
    parallel_start(parallel_default_jobs());
    return serve();
}

const Command command_server = {
    .name = "server",
    .operands = "",
    .summary = "Run the language server for an editor",
    .options = (const Option[]){{"stdio", NULL, "Use standard input and output, as is the default"},
                                {NULL}},
    .run = run_server,
};
