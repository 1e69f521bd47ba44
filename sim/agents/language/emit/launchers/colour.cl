// Draws a breed, in the colours of RULE if it has one. The words in capitals are filled in for each breed.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL const float4* palette, ViewTransform view, AgentStyle style,
                        GLOBAL uint* splats VIEW_PARAMETERS) {
  if (global_x() >= launch.count) return;
  uint index = launch.first + global_x();
  BREED self = load_BREED(bodies, state, index);
  float2 at = pixel_of(view, self.body);
  if (!is_drawn(view, style, self.body, at)) return;
  rule_Colour colour = {style.red, style.green, style.blue};
#if IS_DEFINED
  OPEN_WORLD(self.body.id, number_of_BREED, index);
  OPEN_VIEWS;
  world.palette = palette;
  colour = RULE(&world, &self, &world);
  close_world(&world, faults_of_colours, RULE_NUMBER, self.body.id, cell_of(self.body));
#endif
  draw_agent(splats, view, style, at, self.body.heading,
             make_float4(colour.red, colour.green, colour.blue, 0));
}
