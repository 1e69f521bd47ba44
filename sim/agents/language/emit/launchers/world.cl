// Runs RULE once. The words in capitals are filled in for each rule.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS VIEW_PARAMETERS) {
  OPEN_WORLD(0, -1, 0);
  OPEN_VIEWS;
#if IS_MEASURING
  globals[MEASURED_WORD] = bits_of(checked_value(&world, RULE(&world, &world), fault_bad_value, FIRST_LINE));
#else
  RULE(&world, &world);
#endif
  close_world(&world, IS_MEASURING ? faults_of_measures : faults_of_run, RULE_NUMBER, 0, cell_at(0, 0));
}
