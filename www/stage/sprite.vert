#version 300 es
// One quad for each sprite. src/render/picture.rs gives the layout and the kinds.
layout(location = 0) in vec4 head; // point, vector
layout(location = 1) in float size;
layout(location = 2) in uvec2 style; // colour, kind
layout(location = 3) in vec4 tail; // point and vector of the next sprite

uniform vec2 center, resolution;
uniform float scale, pixelRatio, rewind;
uniform sampler2D palette;

flat out vec4 color;
// Two points in pixels: a segment's ends, a frame's hole, or an edge's centre and normal.
flat out vec4 points;
flat out vec2 widths;
flat out uint kind;

const uint DISC = 0u, RING = 1u, FILL = 2u, FRAME = 3u, LINE = 4u, EDGE = 5u;

vec2 project(vec2 point) {
  return (point - center) * scale + resolution / 2.0;
}

void main() {
  int shades = textureSize(palette, 0).x;
  color = texelFetch(palette, ivec2(int(style.x) % shades, int(style.x) / shades), 0);
  kind = style.y;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), side = corner * 2.0 - 1.0;
  vec2 start = project(head.xy - head.zw * rewind), position = vec2(0.0);
  vec2 low = floor(project(head.xy) + 0.5), high = floor(project(head.zw) + 0.5);
  points = start.xyxy;
  widths = vec2(0.0);

  if (kind == DISC || kind == RING) {
    widths = vec2(max(size * scale, 0.6 * pixelRatio), 0.75 * pixelRatio);
    position = start + side * (widths.x + (kind == RING ? widths.y : 0.0) + 0.5);
  } else if (kind == LINE) {
    points.zw = project(tail.xy - tail.zw * rewind);
    widths.x = size * pixelRatio / 2.0;
    vec2 along = points.zw == start ? vec2(1.0, 0.0) : normalize(points.zw - start);
    position = mix(start, points.zw, corner.x) + (along * side.x + vec2(-along.y, along.x) * side.y) * (widths.x + 0.5);
  } else if (kind == FRAME) {
    float width = max(floor(size * pixelRatio), 1.0);
    points = vec4(low + vec2(width, 0.0), high - vec2(0.0, width));
    position = mix(low - vec2(0.0, width), high + vec2(width, 0.0), corner);
  } else if (kind == FILL || kind == EDGE) {
    points = vec4(project((head.xy + head.zw) / 2.0), tail.xy);
    widths.x = tail.z * scale;
    position = mix(low, high, corner);
  }
  gl_Position = vec4(position / resolution * 2.0 - 1.0, 0.0, 1.0);
}
