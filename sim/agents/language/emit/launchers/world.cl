// Runs RULE once. launcher.cpp fills in the names in capitals.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS MORE_PARAMETERS) {
  OPEN_WORLD(0, -1, 0);
  OPEN_MORE;
  world.is_world = true;
#if !IS_MEASURING
  RULE(&world);
#elif GIVES_FLOAT
  globals[MEASURED_WORD] = bits_of(checked_value(&world, RULE(&world), fault_bad_value, 0));
#else
  globals[MEASURED_WORD] = (uint)RULE(&world);
#endif
  close_world(&world, IS_MEASURING ? faults_of_measures : faults_of_run, cell_at(0, 0));
}
