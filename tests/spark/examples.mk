# make test-spark-examples [EXAMPLES=file.tsv] [SPARK=path/to/spark-sql] [LEAST=number]
# Runs examples of expressions on Spark 3.5, and lists those that come out wrong.

EXAMPLES ?= tests/spark/examples.tsv
LEAST ?= $(shell tail -n +2 $(EXAMPLES) | wc -l)
EXAMPLES_RUN = $(BUILD)/spark-examples

.PHONY: test-spark-examples

SPARK_TESTS += test-spark-examples

test-spark-examples: $(BUILD)/tests/spark/examples spark
	@rm -rf $(EXAMPLES_RUN) && mkdir -p $(EXAMPLES_RUN)
	@$< < $(EXAMPLES) > $(EXAMPLES_RUN)/examples.sql
	@cd $(EXAMPLES_RUN) && SPARK_LOCAL_IP=127.0.0.1 $(SPARK) --master 'local[1]' \
		--driver-java-options '-Dfile.encoding=UTF-8 -XX:TieredStopAtLevel=1' \
		--conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 \
		--conf spark.sql.catalogImplementation=in-memory \
		--hiveconf hive.cli.errors.ignore=true -f examples.sql > output 2> log || \
		echo "Spark reported errors in $(EXAMPLES_RUN)/log"
	@awk -F '\t' 'FILENAME == ARGV[1] { if (!($$1 in said)) said[$$1] = $$2; next } FNR == 1 { next } \
		{ verdict = said["#" FNR] } verdict == "right" { right++; next } \
		{ print FNR ": " $$1 ": " (verdict ? verdict : "no result") } \
		END { print right + 0 " of " FNR - 1 " right"; exit right < $(LEAST) }' \
		$(EXAMPLES_RUN)/output $(EXAMPLES)
