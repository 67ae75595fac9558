#pragma once

#include <type_traits>

namespace gridtune {

/// A point or an offset. `Dim` is 2 or 3.
template <int Dim, class Scalar>
struct Vec;

template <class Scalar>
struct Vec<2, Scalar> {
    Scalar x{};
    Scalar y{};

    constexpr Scalar& operator[](int axis) { return axis == 0 ? x : y; }
    constexpr const Scalar& operator[](int axis) const { return axis == 0 ? x : y; }
    constexpr bool operator==(const Vec&) const = default;
};

template <class Scalar>
struct Vec<3, Scalar> {
    Scalar x{};
    Scalar y{};
    Scalar z{};

    constexpr Scalar& operator[](int axis) { return element(*this, axis); }
    constexpr const Scalar& operator[](int axis) const { return element(*this, axis); }
    constexpr bool operator==(const Vec&) const = default;

private:
    template <class Self>
    static constexpr auto& element(Self& self, int axis)
    {
        if (axis == 0)
            return self.x;
        return axis == 1 ? self.y : self.z;
    }
};

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar>& operator+=(Vec<Dim, Scalar>& a, const Vec<Dim, Scalar>& b)
{
    for (int axis = 0; axis < Dim; ++axis)
        a[axis] += b[axis];
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar>& operator-=(Vec<Dim, Scalar>& a, const Vec<Dim, Scalar>& b)
{
    for (int axis = 0; axis < Dim; ++axis)
        a[axis] -= b[axis];
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar>& operator*=(Vec<Dim, Scalar>& a, std::type_identity_t<Scalar> factor)
{
    for (int axis = 0; axis < Dim; ++axis)
        a[axis] *= factor;
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar>& operator/=(Vec<Dim, Scalar>& a, std::type_identity_t<Scalar> divisor)
{
    for (int axis = 0; axis < Dim; ++axis)
        a[axis] /= divisor;
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar> operator+(Vec<Dim, Scalar> a, const Vec<Dim, Scalar>& b)
{
    a += b;
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar> operator-(Vec<Dim, Scalar> a, const Vec<Dim, Scalar>& b)
{
    a -= b;
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar> operator*(Vec<Dim, Scalar> a, std::type_identity_t<Scalar> factor)
{
    a *= factor;
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar> operator/(Vec<Dim, Scalar> a, std::type_identity_t<Scalar> divisor)
{
    a /= divisor;
    return a;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar> operator*(std::type_identity_t<Scalar> factor, const Vec<Dim, Scalar>& a)
{
    return a * factor;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar> operator-(const Vec<Dim, Scalar>& a)
{
    return Vec<Dim, Scalar>{} - a;
}

template <int Dim, class Scalar>
constexpr Scalar dot(const Vec<Dim, Scalar>& a, const Vec<Dim, Scalar>& b)
{
    Scalar sum = a.x * b.x;
    for (int axis = 1; axis < Dim; ++axis)
        sum += a[axis] * b[axis];
    return sum;
}

/// Axis-aligned and closed: it contains its border. It may have no extent.
template <int Dim, class Scalar>
struct Box {
    Vec<Dim, Scalar> min;
    Vec<Dim, Scalar> max;

    constexpr bool operator==(const Box&) const = default;
};

/// A circle in 2D. Closed, like a box.
template <int Dim, class Scalar>
struct Sphere {
    Vec<Dim, Scalar> center;
    Scalar radius{};

    constexpr bool operator==(const Sphere&) const = default;
};

/// A ray of finite length, with both ends included.
template <int Dim, class Scalar>
struct Ray {
    Vec<Dim, Scalar> from;
    Vec<Dim, Scalar> to;

    constexpr bool operator==(const Ray&) const = default;
};

/// Touching counts.
template <int Dim, class Scalar>
constexpr bool overlaps(const Box<Dim, Scalar>& a, const Box<Dim, Scalar>& b)
{
    for (int axis = 0; axis < Dim; ++axis) {
        if (a.max[axis] < b.min[axis] || b.max[axis] < a.min[axis])
            return false;
    }
    return true;
}

using Vec2 = Vec<2, float>;
using Vec3 = Vec<3, float>;
using Box2 = Box<2, float>;
using Box3 = Box<3, float>;
using Sphere2 = Sphere<2, float>;
using Sphere3 = Sphere<3, float>;
using Ray2 = Ray<2, float>;
using Ray3 = Ray<3, float>;

} // namespace gridtune
