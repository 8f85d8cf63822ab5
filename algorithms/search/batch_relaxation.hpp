#pragma once

#include <span>

#include <pathlab/algorithms/graph/flat_graph.hpp>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

// Relaxes the arcs of many nodes with vector instructions, where the processor has them.
namespace pathlab::detail {

enum class Vectors { none, avx2, avx512 };

inline Vectors best_vectors() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return Vectors::avx512;
  if (__builtin_cpu_supports("avx2")) return Vectors::avx2;
#endif
  return Vectors::none;
}

// A node to expand, with its label word as it was while open.
struct BatchNode {
  std::int64_t word;
  NodeId node;
};

// Labels that were better than their node's when they were looked at, in the order of the arcs.
// Each array has room for all arcs of the batch and one more vector.
struct Offers {
  std::int64_t* words;
  std::uint64_t* ends;  // tail << 32 | head
};

#if defined(__x86_64__)

// An 8-byte arc is one lane: the head in its low half and the cost in its high half.
[[gnu::target("avx512f,popcnt")]] inline std::size_t offer_avx512(const FlatGraph<>& graph,
                                                                  Side side,
                                                                  std::span<const BatchNode> batch,
                                                                  const std::int64_t* words,
                                                                  Offers offers) {
  const __m512i low_half = _mm512_set1_epi64(0xffffffff);
  std::size_t count = 0;
  for (const auto [word, node] : batch) {
    const auto arcs = graph.arcs(side, node);
    const __m512i label = _mm512_set1_epi64(word);
    const __m512i tail = _mm512_set1_epi64(std::int64_t{node} << 32);
    for (std::size_t done = 0; done < arcs.size(); done += 8) {
      const auto used =
          static_cast<__mmask8>((1U << std::min<std::size_t>(arcs.size() - done, 8)) - 1);
      const __m512i packed = _mm512_maskz_loadu_epi64(used, arcs.data() + done);
      const __m512i heads = packed & low_half;
      const __m512i costs = _mm512_maskz_srli_epi64(used, packed, 32);
      const __m512i offered = label + costs + costs;
      const __m512i held = _mm512_mask_i64gather_epi64(offered, used, heads, words, 8);
      const __mmask8 better = _mm512_cmplt_epi64_mask(offered, held);
      _mm512_storeu_si512(offers.words + count, _mm512_maskz_compress_epi64(better, offered));
      _mm512_storeu_si512(offers.ends + count, _mm512_maskz_compress_epi64(better, tail | heads));
      count += static_cast<std::size_t>(__builtin_popcount(better));
    }
  }
  return count;
}

// AVX2 cannot compress, so a table gives the shuffle that moves the chosen lanes to the front.
inline constexpr auto lane_packing = [] {
  std::array<std::array<std::int32_t, 8>, 16> table{};
  for (std::size_t chosen = 0; chosen < table.size(); ++chosen) {
    for (std::int32_t half = 0, filled = 0; half < 8; ++half) {
      if ((chosen >> half / 2 & 1) != 0) table[chosen][filled++] = half;
    }
  }
  return table;
}();

[[gnu::target("avx2,popcnt")]] inline std::size_t offer_avx2(const FlatGraph<>& graph, Side side,
                                                             std::span<const BatchNode> batch,
                                                             const std::int64_t* words,
                                                             Offers offers) {
  const __m256i low_half = _mm256_set1_epi64x(0xffffffff);
  const __m256i lanes = _mm256_setr_epi64x(0, 1, 2, 3);
  std::size_t count = 0;
  for (const auto [word, node] : batch) {
    const auto arcs = graph.arcs(side, node);
    const __m256i label = _mm256_set1_epi64x(word);
    const __m256i tail = _mm256_set1_epi64x(std::int64_t{node} << 32);
    for (std::size_t done = 0; done < arcs.size(); done += 4) {
      const __m256i used =
          _mm256_cmpgt_epi64(_mm256_set1_epi64x(static_cast<long long>(arcs.size() - done)), lanes);
      const __m256i packed =
          _mm256_maskload_epi64(reinterpret_cast<const long long*>(arcs.data() + done), used);
      const __m256i heads = packed & low_half;
      const __m256i costs = _mm256_srli_epi64(packed, 32);
      const __m256i offered = label + costs + costs;
      const __m256i held = _mm256_mask_i64gather_epi64(
          offered, reinterpret_cast<const long long*>(words), heads, used, 8);
      const int better = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi64(held, offered)));
      const __m256i packing =
          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(lane_packing[better].data()));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(offers.words + count),
                          _mm256_permutevar8x32_epi32(offered, packing));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(offers.ends + count),
                          _mm256_permutevar8x32_epi32(tail | heads, packing));
      count += static_cast<std::size_t>(__builtin_popcount(static_cast<unsigned>(better)));
    }
  }
  return count;
}

#endif

}  // namespace pathlab::detail
