# Tests on real Spark. SPARK is the spark-sql to use. A target that needs it depends on `spark`, and
# other files add theirs to SPARK_TESTS.

SPARK_PREFIX := $(abspath build/spark)
SPARK_INSTALLED := $(SPARK_PREFIX)/home/bin/spark-sql
SPARK ?= $(firstword $(wildcard $(SPARK_HOME:%=%/bin/spark-sql)) $(shell command -v spark-sql) \
	$(SPARK_INSTALLED))

.PHONY: spark test-spark test-spark-run

SPARK_TESTS += test-spark-run

# In turn, even under -j, since they build the same objects.
test-spark:
	@for each in $(SPARK_TESTS); do $(MAKE) --no-print-directory $$each || exit; done

test-spark-run: spark
	@$(NEED) --install build test
	@$(SUBMAKE) -s all $(BUILD)/tests/spark/on_spark
	SPARK='$(SPARK)' DFLINT=$(abspath $(BUILD)/dflint) $(BUILD)/tests/spark/on_spark

spark:
	@command -v '$(SPARK)' >/dev/null || $(SUBMAKE) -s '$(SPARK)'

# The script lets Spark find its Java without the environment being activated.
$(SPARK_INSTALLED):
	@command -v micromamba >/dev/null || { echo 'No spark-sql was found, and installing one needs' \
		'micromamba. Get it with your package manager (brew install micromamba, conda install' \
		'micromamba) or as the Mamba manual says, or set SPARK to the spark-sql of a Spark 3.5.' \
		>&2; exit 1; }
	micromamba create -q -y -p $(SPARK_PREFIX) -c conda-forge 'pyspark=3.5' 'openjdk=17'
	@mkdir -p $(@D)
	@home=$$(ls -d $(SPARK_PREFIX)/lib/python3*/site-packages/pyspark | tail -n 1) && printf '%s\n' \
		'#!/bin/sh' "export SPARK_HOME='$$home' JAVA_HOME='$(SPARK_PREFIX)/lib/jvm'" \
		'exec "$$SPARK_HOME/bin/spark-sql" "$$@"' >$@
	@chmod +x $@
