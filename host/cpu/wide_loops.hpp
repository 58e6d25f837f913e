#pragma once

/// Compiles a function's plain loops for AVX2 and AVX-512 as well, and picks when the program starts. Nothing
/// is fused or reordered, so all give the same bits.
#ifdef __x86_64__
#define JUMPWISE_WIDE_LOOPS [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define JUMPWISE_WIDE_LOOPS
#endif
