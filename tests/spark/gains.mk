# make test-spark-gains [RULE=name]: measures the performance rules on real Spark. See measure_gains.c.

.PHONY: test-spark-gains

SPARK_TESTS += test-spark-gains

test-spark-gains: spark
	@$(NEED) --install build test
	@$(SUBMAKE) -s all $(BUILD)/tests/spark/measure_gains
	SPARK='$(SPARK)' RULE='$(RULE)' DFLINT=$(abspath $(BUILD)/dflint) $(BUILD)/tests/spark/measure_gains
