# Tests and source checks. Every tests/*/test_*.c is a cmocka program, run from the project's root.

TEST_SOURCES := $(wildcard tests/*/test_*.c)
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_RUNS := $(TEST_SOURCES:tests/%.c=run/%)
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -DDFLINT_SANITIZE
C_FILES = $(wildcard src/*/*.[ch] src/*/*/*.[ch] rules/*/*.c tests/*/*.[ch] grammar/*.h) \
	.ci/release/memchr.c

.PHONY: test test-sanitized run-tests fuzz fuzz-programs bench-scale lint format

test:
	@$(NEED) --install build test
	@$(SUBMAKE) -s --output-sync run-tests

test-sanitized:
	@$(NEED) --install build test
	@$(SUBMAKE) -s --output-sync run-tests BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)'

run-tests: $(TEST_RUNS)

# One program: make run/unit/test_json
run/%: $(BUILD)/tests/% $(BUILD)/dflint
	DFLINT=$(abspath $(BUILD)/dflint) $< 2>&1

$(BUILD)/objects/tests/%.o: ALL_CPPFLAGS += -Itests

$(BUILD)/libtested.a: $(LIBRARY_OBJECTS) $(SUPPORT_SOURCES:%.c=$(BUILD)/objects/%.o)
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(BUILD)/libtested.a
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(ALL_LDLIBS)

FUZZ_SECONDS ?= 600
FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_BUILD = $(BUILD)/fuzz

fuzz: $(FUZZ_TARGETS:%=fuzz/%)

# One step builds all targets, or under -j each would write the same objects.
fuzz-programs:
	@$(NEED) --install build test fuzz
	@$(SUBMAKE) -s $(BUILD)/tests/fuzz/write_seeds
	@$(SUBMAKE) -s $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/tests/fuzz/fuzz_%) BUILD=$(FUZZ_BUILD) CC=clang \
		CFLAGS='-O1 -g $(SANITIZE) -fsanitize=fuzzer-no-link' LDFLAGS=-fsanitize=fuzzer

# One target: make fuzz/script FUZZ_SECONDS=60. An input that fails is saved in build/fuzz/.
fuzz/%: fuzz-programs
	@mkdir -p $(FUZZ_BUILD)/inputs/$*
	@$(BUILD)/tests/fuzz/write_seeds $(FUZZ_BUILD)/inputs/$* corpus/*/dataflow/*.json
	$(FUZZ_BUILD)/tests/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=10 \
		-dict=tests/fuzz/tokens.dict -artifact_prefix=$(FUZZ_BUILD)/$*- \
		$(FUZZ_BUILD)/inputs/$* $(wildcard corpus/*/dataflow corpus/*/pipeline)

bench-scale:
	@$(NEED) --install build test
	@$(SUBMAKE) -s all $(BUILD)/tests/scale/bench
	@$(BUILD)/tests/scale/bench $(abspath $(BUILD)/dflint) $(BUILD)/scale $(CASE)

lint:
	@$(NEED) --install build test lint
	@clang-format --dry-run --Werror $(C_FILES)
	@$(SUBMAKE) -s all BUILD=$(BUILD)/strict WERROR=-Werror
	@$(SUBMAKE) -s --output-sync --keep-going $(patsubst %,tidy/%,\
		$(filter-out $(OTHER_PLATFORMS),$(filter %.c,$(C_FILES))))

# One file: make tidy/src/base/str.c
tidy/%:
	@report=$$(clang-tidy --quiet $* -- $(ALL_CPPFLAGS) -Itests -std=c11 2>&1) || \
		{ echo "$$report"; exit 1; }

format:
	clang-format -i $(C_FILES)

-include $(wildcard $(BUILD)/objects/tests/*/*.d)
