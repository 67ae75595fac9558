#include <gridtune/status.hpp>

namespace gridtune {

const char* describe(Status status)
{
    switch (status) {
    case Status::Ok:
        return "ok";
    case Status::BadBox:
        return "a coordinate is not finite or is past the limit, or a size is negative";
    case Status::BadLayer:
        return "the layer is not between 0 and 31";
    case Status::IdInUse:
        return "the id is in use";
    case Status::UnknownId:
        return "no object has this id";
    case Status::IdTooLarge:
        return "the id is not below maxIds";
    case Status::BadWorld:
        return "the world is not a finite box with some extent";
    case Status::BadMaxDepth:
        return "maxDepth is not between 0 and 16";
    case Status::BadCellLimit:
        return "cellLimit is not between 1 and 1,000,000";
    case Status::BadMaxIds:
        return "maxIds is above 2^29, or not above every id in use";
    case Status::TooManyPairs:
        return "there are more than maxPairs pairs";
    case Status::TooManyCells:
        return "the tree needs more than maxCells cells";
    case Status::TooManyEntries:
        return "the tree needs more than maxEntries entries";
    }
    return "unknown status";
}

} // namespace gridtune
