#include <embree3/rtcore.h>

#include <cstring>

#include "absl/strings/str_cat.h"
#include "nav/sight/occluder.h"

namespace wits::nav {
namespace {

// Embree's instruction sets disagree about rays that graze an edge, so one is pinned. Reserving
// every slot for callers keeps a joined build on the calling thread; `threads=1` would also do
// that, but by limiting oneTBB in the whole process.
#if defined(__x86_64__) || defined(_M_X64)
constexpr const char* kDeviceSettings = "isa=sse2,user_threads=4096";
#else
constexpr const char* kDeviceSettings = "user_threads=4096";
#endif

// Never released, because scenes may be alive until the process ends.
RTCDevice Device() {
  static RTCDevice device = rtcNewDevice(kDeviceSettings);
  return device;
}

class EmbreeOccluder final : public Occluder {
 public:
  EmbreeOccluder(std::span<const Vec3> vertices, std::span<const int32_t> triangles)
      : scene_(rtcNewScene(Device())) {
    // No ray slips between two triangles that share an edge.
    rtcSetSceneFlags(scene_, RTC_SCENE_FLAG_ROBUST);
    RTCGeometry geometry = rtcNewGeometry(Device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto fill = [&](RTCBufferType type, RTCFormat format, std::span<const std::byte> bytes) {
      void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Vec3),
                                             bytes.size() / sizeof(Vec3));
      if (buffer != nullptr && !bytes.empty()) std::memcpy(buffer, bytes.data(), bytes.size());
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, std::as_bytes(vertices));
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, std::as_bytes(triangles));
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
    rtcJoinCommitScene(scene_);
  }
  EmbreeOccluder(const EmbreeOccluder&) = delete;
  EmbreeOccluder& operator=(const EmbreeOccluder&) = delete;
  ~EmbreeOccluder() override { rtcReleaseScene(scene_); }

  bool Hides(Vec3 from, Vec3 to) const override {
    const Vec3 way = to - from;
    RTCRay ray = {.org_x = from.x,
                  .org_y = from.y,
                  .org_z = from.z,
                  .dir_x = way.x,
                  .dir_y = way.y,
                  .dir_z = way.z,
                  .tfar = 1,
                  .mask = ~0U};
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene_, &context, &ray);
    return ray.tfar < 0;
  }

 private:
  RTCScene scene_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<const Occluder>> Occluder::Make(std::span<const Vec3> vertices,
                                                               std::span<const int32_t> triangles) {
  std::unique_ptr<const Occluder> occluder;
  if (Device() != nullptr) occluder = std::make_unique<EmbreeOccluder>(vertices, triangles);
  const RTCError error = rtcGetDeviceError(Device());
  if (occluder && error == RTC_ERROR_NONE) return occluder;
  return absl::InternalError(absl::StrCat("Embree could not index the level: error ", error));
}

}  // namespace wits::nav
