#version 450
#extension GL_ARB_gpu_shader_int64 : require
// Scopes, memory semantics, specialisation constants and 64-bit literals.
layout(local_size_x = 8) in;
layout(constant_id = 3) const uint step = 2;
layout(binding = 0) buffer Data { uint total; int64_t wide[]; };
shared uint partial[step * 4];

void main()
{
    partial[gl_LocalInvocationIndex] = uint(wide[gl_GlobalInvocationID.x] + -81985529216486895l);
    barrier();
    atomicAdd(total, partial[0]);
}
