#include "graph/landmarks.h"

#include "base/processor.h"

static int32_t greatest_rise(const int32_t *from, const int32_t *to, uint32_t width) {
    const uint32_t count =
        width / RP_LANDMARK_LANES * RP_LANDMARK_LANES; /* so no tail is compiled */
    int32_t rise = 0;
    for (uint32_t i = 0; i < count; i++) rise = RP_MAX(rise, to[i] - from[i]);
    return rise;
}

/* AVX2's vectors have a maximum. */
RP_WITH_AVX2 static int32_t greatest_rise_with_avx2(const int32_t *from, const int32_t *to,
                                                    uint32_t width) {
    return greatest_rise(from, to, width);
}

rp_graph_landmarks rp_graph_landmarks_make(uint32_t count) {
    const uint32_t blocks = (count + RP_LANDMARK_LANES - 1) / RP_LANDMARK_LANES;
    rp_kernel kernel = RP_KERNEL_AUTO;
    rp_choose_kernel(&kernel);
    return (rp_graph_landmarks){.greatest_rise =
                                    rp_has_avx2(kernel) ? greatest_rise_with_avx2 : greatest_rise,
                                .width = blocks * RP_LANDMARK_LANES};
}
