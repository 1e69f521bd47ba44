// Which way an agent faces in two dimensions. turning_3d.cl has functions of the same names.

#if !IN_3D
FUNCTION float heading_of(World* w, Body body) {
  return in_degrees(body.heading);
}

FUNCTION Vector direction_of(Body body) {
  return vec_polar(body.heading, 1);
}

FUNCTION Offset offset_ahead(Body body, uint angle, float distance) {
  float2 unit = unit_vector(body.heading + angle);
  float length = distance * 65536.0f;
  return cell_at((int)(unit.x * length), (int)(unit.y * -length));
}

FUNCTION void turn_body(Body* body, uint angle) {
  body->heading += angle;
}

FUNCTION void face_neighbour(World* w, Body* body, int k) {
  body->heading = (uint)k << 29;
}

FUNCTION void face_along(World* w, Body* body, Vector way, uint site) {
  if (way.x != 0 || way.y != 0) body->heading = binary_angle(vec_angle(w, way, site));
}

FUNCTION void turn_body_towards(World* w, Body* body, float degrees, float most, uint site) {
  long wanted = (int)(checked_angle(w, degrees, site) - body->heading);
  long limit = checked_angle(w, magnitude(most) > 180 ? 180.0f : magnitude(most), site);
  if (most < 0) wanted = (int)((uint)wanted + 0x80000000u);
  body->heading += (uint)(wanted > limit ? limit : wanted < -limit ? -limit : wanted);
}

FUNCTION void steer_body(World* w, Body* body, Vector way, float most, uint site) {
  if (way.x != 0 || way.y != 0) turn_body_towards(w, body, vec_angle(w, way, site), most, site);
}
#endif
