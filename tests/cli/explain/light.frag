#version 450
// Calls, a loop, a switch, a double, masks and an extended instruction; and "quotes" \ for OpSource.
layout(binding = 0) uniform sampler2D paint;
layout(location = 0) in vec2 place;
layout(location = 1) flat in int mode;
layout(location = 0) out vec4 colour;

float fade(float distance)
{
    return clamp(1.0 - distance * float(0.1234567890123lf * double(mode)), 0.0, 1.0);
}

void main()
{
    colour = vec4(0.0);
    for (int i = -2; i < 3; i++)
        colour += textureLodOffset(paint, place, float(i), ivec2(1, -1)) * fade(length(place));
    switch (mode) {
    case -1:
        discard;
    case 7:
        colour.a = 1.0;
    }
}
