#include "base/angle.h"

#include <cmath>
#include <numbers>

namespace wits {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

double Cosine(double degrees) {
  const double radians = std::remainder(degrees, 360.0) * kRadiansPerDegree;
  double sum = 1;
  for (int power = 24; power > 0; power -= 2) {
    sum = 1 - sum * radians * radians / (power * (power - 1));
  }
  return sum;
}

// For 0 <= tangent <= 1. Halving the angle twice makes the series converge quickly.
double ArcTangent(double tangent) {
  for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  double sum = 0;
  for (int power = 11; power > 0; power -= 2) sum = 1.0 / power - sum * tangent * tangent;
  return 4 * tangent * sum;
}

}  // namespace

float CosDegrees(float degrees) { return static_cast<float>(Cosine(degrees)); }
float SinDegrees(float degrees) { return static_cast<float>(Cosine(degrees - 90.0)); }

float DegreesBetween(Vec3 a, Vec3 b) {
  const double along = static_cast<double>(a.x) * b.x + static_cast<double>(a.z) * b.z;
  const double across = std::abs(static_cast<double>(a.x) * b.z - static_cast<double>(a.z) * b.x);
  if (along == 0 && across == 0) return 0;
  const double acute = across <= std::abs(along)
                           ? ArcTangent(across / std::abs(along)) / kRadiansPerDegree
                           : 90 - ArcTangent(std::abs(along) / across) / kRadiansPerDegree;
  return static_cast<float>(along < 0 ? 180 - acute : acute);
}

Vec3 Turned(Vec3 v, float degrees) {
  const float cosine = CosDegrees(degrees);
  const float sine = SinDegrees(degrees);
  return {v.x * cosine - v.z * sine, v.y, v.x * sine + v.z * cosine};
}

}  // namespace wits
