# make test-spark-facts [SPARK=path/to/spark-sql] [CORPUS=folder] [ANALYSED=n] [REAL=n] [GENERATED_FLOWS=n]
# Spark 3.5 analyses ANALYSED flows of the corpus. It runs REAL of them, each that has a safe fix,
# and GENERATED_FLOWS more. AGAIN=file tries only the flows that an earlier output names.

ANALYSED ?= 100000
REAL ?= 300
GENERATED_FLOWS ?= 100
FACTS_CORPUS = $(patsubst %/,%,$(or $(CORPUS),corpus))
FACTS_FIXED = $(BUILD)/spark-facts-fixed
FACTS_SOURCES = $(addprefix tests/spark/,facts.c claims.c observed.c samples.c source_rows.c \
	steps_on_spark.c trial.c) $(EVALUATOR_SOURCES)

.PHONY: test-spark-facts

SPARK_TESTS += test-spark-facts

test-spark-facts: spark
	@$(SUBMAKE) -s all $(BUILD)/spark-facts
	@rm -rf $(FACTS_FIXED) && cp -RL $(FACTS_CORPUS) $(FACTS_FIXED) && chmod -R u+w $(FACTS_FIXED)
	@$(BUILD)/dflint check $(FACTS_FIXED) --isolated --select all --fix --fail-on never > /dev/null
	@JAVA_TOOL_OPTIONS=-XX:ActiveProcessorCount=1 $(BUILD)/spark-facts $(SPARK) \
		$(FACTS_CORPUS) $(FACTS_FIXED) $(ANALYSED) $(REAL) $(GENERATED_FLOWS) $(AGAIN)

$(BUILD)/spark-facts: $(FACTS_SOURCES:%.c=$(BUILD)/objects/%.o) $(BUILD)/libtested.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(ALL_LDLIBS)
