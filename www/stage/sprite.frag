#version 300 es
// The coverage formulas of src/render/raster.rs.
precision highp float;

flat in vec4 color;
flat in vec4 points;
flat in vec2 widths;
flat in uint kind;
out vec4 result;

const uint RING = 1u, FILL = 2u, FRAME = 3u, EDGE = 5u;

float coverage(vec2 pixel) {
  vec2 offset = pixel - points.xy;
  if (kind == FILL) return 1.0;
  if (kind == FRAME) return float(any(lessThan(pixel, points.xy)) || any(greaterThan(pixel, points.zw)));
  if (kind == EDGE) return 0.5 - widths.x - dot(offset, points.zw);
  if (kind == RING) return widths.y + 0.5 - abs(length(offset) - widths.x);
  // A disc is a line of no length.
  vec2 along = points.zw - points.xy;
  float t = clamp(dot(offset, along) / max(dot(along, along), 1e-6), 0.0, 1.0);
  return widths.x + 0.5 - length(offset - t * along);
}

void main() {
  result = vec4(color.rgb, color.a * clamp(coverage(gl_FragCoord.xy), 0.0, 1.0));
}
