#include "core/scene/editing/object_changes.hpp"
#include "core/scene/scene_check.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_object_changes {
namespace {

using List = ObjectChanges::List;

std::shared_ptr<const Object> named(const std::string& id, double radius = 1)
{
    return std::make_shared<const Object>(Object{.id = {id}, .shape = {ShapeKind::Circle, radius}});
}

/// Objects are added, removed, replaced, repeated and swapped. Some new ones break a rule.
List edited(List list, Random& random)
{
    for (std::uint32_t edits = random.below(4); edits > 0 && !list.empty(); --edits) {
        const auto anyPlace = [&] {
            return list.begin() + random.below(static_cast<std::uint32_t>(list.size()));
        };
        const auto object = named(std::to_string(random.below(60)), random.below(8) == 0 ? -1 : 1);
        const auto place = anyPlace();
        const std::array<std::function<void()>, 5> kinds{
            [&] { list.insert(place, object); }, [&] { list.erase(place); }, [&] { *place = object; },
            [&] { *place = *anyPlace(); }, [&] { std::iter_swap(place, anyPlace()); }};
        kinds[random.below(kinds.size())]();
    }
    return list;
}

List numbered(int count)
{
    List list(count);
    std::ranges::generate(list, [id = 0]() mutable { return named(std::to_string(id++)); });
    return list;
}

} // namespace

class ObjectChangesTest : public QObject {
    Q_OBJECT

private slots:
    void eachListComesBackFromTheOther()
    {
        Random random(1);
        for (int trial = 0; trial < 2000; ++trial) {
            const List before = numbered(trial % 12);
            const List after = edited(before, random);
            const ObjectChanges changes(before, after);
            QCOMPARE(changes.applied(before), after);
            QCOMPARE(changes.reverted(after), before);
        }
    }

    void aStrokeHoldsOnlyItsOwnObjects()
    {
        const List all = numbered(100);
        List some = all;
        std::erase_if(some, [](const auto& object) { return object->id.text.ends_with('7'); });
        QCOMPARE(ObjectChanges(some, all).added().size(), 10U);
        QCOMPARE(ObjectChanges(all, some).added().size(), 0U);
        List moved = all;
        moved[40] = named("40");
        QCOMPARE(ObjectChanges(all, moved).added(), List{moved[40]});
    }

    void checkingAnEditAgreesWithCheckingItAll()
    {
        Random random(2);
        Scene before = *sceneOf(R"("emitters": [{"id": "gun", "pattern": "scatter"}])");
        before.objects = numbered(20);
        int refused = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            Scene after = before;
            after.objects = edited(before.objects, random);
            after.emitters[0].id.text = std::to_string(15 + random.below(60));
            const auto expected = checkScene(after);
            QCOMPARE(errorOf(checkEditedScene(after, ObjectChanges(before.objects, after.objects).added())),
                     errorOf(expected));
            refused += static_cast<int>(!expected);
        }
        QVERIFY(refused > 200 && refused < 1800);
    }
};

GRIDTUNE_TEST(ObjectChangesTest)

} // namespace gridtune::test::core_object_changes

#include "object_changes_test.moc"
