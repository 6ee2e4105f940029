// The ground of a grid is known exactly: the floor, less every wall grown by the radius. It is
// covered with rectangles. Voxels fine enough to keep a 1 m corridor open are far slower.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "nav/bake/tiler.h"

namespace wits::nav {
namespace {

constexpr int kGridTileCells = 32;
// The least width of the ground in a corridor that an agent just fits.
constexpr float kThinnestGround = 1.0F / 32;

std::vector<float> TileLines(int cells) {
  std::vector<float> lines;
  for (int cell = 0; cell < cells + kGridTileCells; cell += kGridTileCells) {
    lines.push_back(static_cast<float>(cell));
  }
  return lines;
}

// Greedily covers the open cells of a table with rectangles.
class Cover {
 public:
  struct Piece {
    int column;
    int row;
    int end_column;
    int end_row;
  };

  Cover(int columns, int rows) : columns_(columns), rows_(rows), open_(columns * rows) {}

  void Open(int column, int row) { open_[row * columns_ + column] = 1; }

  // Takes the largest rectangle whose first corner is this cell, which must be open.
  Piece Take(int column, int row) {
    Piece best = {column, row, column, row};
    int end_column = columns_;
    for (int last = row; last < rows_ && IsOpen(column, last); ++last) {
      int end = column;
      while (end < end_column && IsOpen(end, last)) ++end;
      end_column = end;
      const Piece piece = {column, row, end_column, last + 1};
      if (Size(piece) > Size(best)) best = piece;
    }
    for (int r = row; r < best.end_row; ++r) {
      std::fill_n(&open_[r * columns_ + column], best.end_column - column, 0);
    }
    return best;
  }

  bool IsOpen(int column, int row) const { return open_[row * columns_ + column] != 0; }

 private:
  static int Size(const Piece& piece) {
    return (piece.end_column - piece.column) * (piece.end_row - piece.row);
  }

  int columns_;
  int rows_;
  std::vector<uint8_t> open_;
};

class GridTiler final : public Tiler {
 public:
  GridTiler(const Grid& grid, float radius)
      : grid_(grid),
        layout_{TileLines(grid.columns), TileLines(grid.rows)},
        radius_(radius),
        walls_before_(static_cast<size_t>(grid.columns + 1) * (grid.rows + 1)) {
    // Keeps the lines that the radius draws in each cell well apart.
    const float halves = std::round(2 * radius) / 2;
    if (std::abs(radius - halves) < kThinnestGround / 2) {
      radius_ = std::abs(halves - kThinnestGround / 2);
    }
    for (int row = 0; row < grid.rows; ++row) {
      int32_t walls = 0;
      for (int column = 0; column < grid.columns; ++column) {
        walls += grid.floor[static_cast<size_t>(row) * grid.columns + column] ? 0 : 1;
        walls_before_[Index(column + 1, row + 1)] = walls_before_[Index(column + 1, row)] + walls;
      }
    }
  }

  const Layout& layout() const override { return layout_; }
  float error() const override { return kThinnestGround; }

  absl::StatusOr<Outlines> MakeTile(int index) const override {
    const Rect bounds = layout_.Bounds(index);
    const std::vector<float> xs = Lines(bounds.min_x);
    const std::vector<float> zs = Lines(bounds.min_z);
    const int count = static_cast<int>(xs.size()) - 1;
    Cover cover(count, count);
    for (int row = 0; row < count; ++row) {
      for (int column = 0; column < count; ++column) {
        const Vec3 middle = {(xs[column] + xs[column + 1]) / 2, 0, (zs[row] + zs[row + 1]) / 2};
        if (IsGround(middle)) cover.Open(column, row);
      }
    }
    const auto line = [&](int at, Line low, int32_t first_inner) -> int32_t {
      return at == 0 ? low : at == count ? low + 1 : first_inner + at;
    };
    const auto x_line = [&](int column) { return line(column, kMinXLine, kFirstInnerLine); };
    const auto z_line = [&](int row) { return line(row, kMinZLine, kFirstInnerLine + count); };
    Outlines outlines = {.next_line = kFirstInnerLine + 2 * count};
    for (int row = 0; row < count; ++row) {
      for (int column = 0; column < count; ++column) {
        if (!cover.IsOpen(column, row)) continue;
        const Cover::Piece piece = cover.Take(column, row);
        const float end_x = xs[piece.end_column];
        const float end_z = zs[piece.end_row];
        outlines.Add(std::to_array<Corner>({{{xs[column], 0, zs[row]}, z_line(row)},
                                            {{end_x, 0, zs[row]}, x_line(piece.end_column)},
                                            {{end_x, 0, end_z}, z_line(piece.end_row)},
                                            {{xs[column], 0, end_z}, x_line(column)}}));
      }
    }
    return outlines;
  }

 private:
  size_t Index(int column, int row) const {
    return static_cast<size_t>(row) * (grid_.columns + 1) + column;
  }

  // Every place across a tile where the ground may begin or end.
  std::vector<float> Lines(float low) const {
    const float inset = std::abs(radius_ - std::round(radius_));
    std::vector<float> lines = {low};
    for (int cell = 0; cell < kGridTileCells; ++cell) {
      const float start = low + static_cast<float>(cell);
      lines.insert(lines.end(), {start + inset, start + 1 - inset});
    }
    lines.push_back(low + kGridTileCells);
    return lines;
  }

  bool IsGround(Vec3 point) const {
    const Rect body = Rect::Around(point, radius_);
    if (body.min_x < 0 || body.min_z < 0) return false;
    const auto column = static_cast<int>(body.min_x);
    const auto row = static_cast<int>(body.min_z);
    const int end_column = static_cast<int>(body.max_x) + 1;
    const int end_row = static_cast<int>(body.max_z) + 1;
    return end_column <= grid_.columns && end_row <= grid_.rows &&
           walls_before_[Index(end_column, end_row)] + walls_before_[Index(column, row)] ==
               walls_before_[Index(end_column, row)] + walls_before_[Index(column, end_row)];
  }

  const Grid& grid_;
  Layout layout_;
  float radius_;
  std::vector<int32_t> walls_before_;  // How many walls have a lower column and a lower row.
};

}  // namespace

std::unique_ptr<Tiler> MakeGridTiler(const Grid& grid, float radius) {
  return std::make_unique<GridTiler>(grid, radius);
}

}  // namespace wits::nav
