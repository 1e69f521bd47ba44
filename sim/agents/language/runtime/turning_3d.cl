// Which way an agent faces in three dimensions. turning_2d.cl has functions of the same names.
// In the agent's own frame, x is ahead, y to its right and z below it.

#if IN_3D
FUNCTION Vector vec_cross(Vector a, Vector b) {
  return vec_in(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

FUNCTION Vector from_own_frame(Body body, Vector way) {
  Vector axis = vec_from(body.attitude), swing = vec_cross(axis, way);
  return vec_sum(vec_sum(way, swing, 2 * body.attitude.w), vec_cross(axis, swing), 2);
}

FUNCTION Vector direction_of(Body body) {
  Quat q = body.attitude;
  return vec_in(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y));
}

FUNCTION float heading_of(World* w, Body body) {
  return vec_angle(w, direction_of(body), 0);
}

FUNCTION float pitch_of(Body body) {
  Vector way = direction_of(body);
  return arc_tangent(-way.z, square_root(way.x * way.x + way.y * way.y)) * (180 / PI);
}

// Rounding to the nearest lets an agent that has turned by right angles keep to its row.
FUNCTION Offset offset_along(Vector way, float distance) {
  float length = distance * 65536.0f;
  return cell_in(floor_int(fma(way.x, length, 0.5f)), floor_int(fma(way.y, length, 0.5f)),
                 floor_int(fma(way.z, length, 0.5f)));
}

// The way that the agent would face after rolling by `around`, and then turning by `angle`.
FUNCTION Offset offset_on_cone(Body body, uint angle, uint around, float distance) {
  float2 turned = unit_vector(angle), rolled = unit_vector(around);
  return offset_along(from_own_frame(body, vec_in(turned.x, -turned.y * rolled.x, -turned.y * rolled.y)),
                      distance);
}

FUNCTION Offset offset_ahead(Body body, uint angle, float distance) {
  return angle == 0 ? offset_along(direction_of(body), distance) : offset_on_cone(body, angle, 0, distance);
}

// `second` is applied first. A step of Newton's method keeps the length at 1, however many turns follow.
FUNCTION Quat both_rotations(Quat first, Quat second) {
  Vector a = vec_from(first), b = vec_from(second);
  Vector axis = vec_sum(vec_sum(vec_cross(a, b), b, first.w), a, second.w);
  float w = first.w * second.w - vec_dot(a, b), scale = 1.5f - 0.5f * (vec_dot(axis, axis) + w * w);
  Quat both = {flush_tiny(axis.x * scale), flush_tiny(axis.y * scale), flush_tiny(axis.z * scale),
               flush_tiny(w * scale)};
  return both;
}

FUNCTION Quat rotation_about(Vector axis, uint angle) {
  float2 unit = unit_vector(angle / 2);
  Quat rotation = {axis.x * unit.y, axis.y * unit.y, axis.z * unit.y, unit.x};
  return rotation;
}

FUNCTION void turn_about_own(Body* body, Vector axis, uint angle) {
  body->attitude = both_rotations(body->attitude, rotation_about(axis, angle));
}

FUNCTION void turn_body(Body* body, uint angle) {
  turn_about_own(body, vec_in(0, 0, -1), angle);
}

FUNCTION void orient_body(Body* body, uint heading, uint pitch, uint roll) {
  body->attitude = rotation_about(vec_in(0, 0, -1), heading);
  turn_about_own(body, vec_in(0, 1, 0), pitch);
  turn_about_own(body, vec_in(1, 0, 0), roll);
}

// Turns the shortest way round. A way that lies straight behind is reached by turning left.
FUNCTION void steer_body(World* w, Body* body, Vector way, float most, uint site) {
  float size = larger(magnitude(way.x), larger(magnitude(way.y), magnitude(way.z)));
  if (!require(w, is_finite(way.x + way.y + way.z) && most == most, fault_bad_angle, site) || size < 1e-30f)
    return;
  way = vec_sum(vec_of(0, 0), way, quotient(most < 0 ? -1.0f : 1.0f, size));
  Vector ahead = direction_of(*body), axis = vec_cross(ahead, way);
  // Where the two are nearly in line, rounding leaves the axis leaning forwards.
  axis = vec_sum(axis, ahead, -vec_dot(axis, ahead));
  float sine = vec_length(axis), degrees = arc_tangent(sine, vec_dot(ahead, way)) * (180 / PI);
  axis = sine > 1e-6f ? vec_unit(axis) : from_own_frame(*body, vec_in(0, 0, -1));
  body->attitude =
      both_rotations(rotation_about(axis, binary_angle(smaller(degrees, magnitude(most)))), body->attitude);
}

FUNCTION void face_along(World* w, Body* body, Vector way, uint site) {
  steer_body(w, body, way, 180, site);
}

FUNCTION void face_neighbour(World* w, Body* body, int k) {
  Cell offset = neighbour_offset(k);
  face_along(w, body, vec_in(offset.x, offset.y, offset.z), 0);
}

FUNCTION Cell cell_on_cone(World* w, Body body, float degrees, float around, float distance, uint site) {
  uint angle = checked_angle(w, degrees, site), roll = checked_angle(w, around, site);
  return cell_beyond(body, offset_on_cone(body, angle, roll, checked_distance(w, distance, site)));
}
#endif
