#include "core/operations/parameter.h"
#include "core/sql/generators.h"
#include "tests/support/checks.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <set>

namespace pragmascope::test {
namespace {

class ValueSource {
public:
    explicit ValueSource(std::string_view generator) : spec_(parseParameter("p", generator)) {
        filler_.makeRoomFor(spec_);
    }

    template <class T>
    T draw() {
        return std::get<T>(parameter_.draw(random_, serial_++, buffer_));
    }

private:
    ParameterSpec spec_;
    Filler filler_;
    Parameter parameter_{spec_, filler_};
    std::vector<char> buffer_ = std::vector<char>(parameter_.bufferBytes());
    Random random_{3};
    std::int64_t serial_ = 0;
};

} // namespace

class ParameterTest : public QObject {
    Q_OBJECT

private slots:
    void zipfFollowsItsLaw() {
        constexpr int draws = 40'000;
        for (const double skew : {0.0, 0.5, 0.999999, 1.0, 1.3, 10.0}) {
            ValueSource source("zipf(11, 30, " + std::to_string(skew) + ")");
            std::map<std::int64_t, int> counts;
            for (int i = 0; i < draws; ++i) {
                ++counts[source.draw<std::int64_t>()];
            }
            QVERIFY(counts.begin()->first == 11 && counts.rbegin()->first <= 30);
            double total = 0;
            for (int rank = 1; rank <= 20; ++rank) {
                total += std::pow(rank, -skew);
            }
            for (int rank = 1; rank <= 20; ++rank) {
                const double expected = draws * std::pow(rank, -skew) / total;
                QVERIFY(std::abs(counts[10 + rank] - expected) <= 4 * std::sqrt(expected) + 1);
            }
        }
    }

    void numbersStayInTheirRange() {
        ValueSource whole("uniform(-1, 1)");
        ValueSource real("uniform(0.5, 1)");
        ValueSource wide("zipf(1, 1e15, 0.1)");
        ValueSource sequence("sequence(-5)");
        std::set<std::int64_t> seen;
        for (std::int64_t i = 0; i < 1000; ++i) {
            seen.insert(whole.draw<std::int64_t>());
            QVERIFY(std::abs(real.draw<double>() - 0.75) <= 0.25);
            QVERIFY(wide.draw<std::int64_t>() >= 1);
            QCOMPARE(sequence.draw<std::int64_t>(), i - 5);
        }
        QCOMPARE(seen, (std::set<std::int64_t>{-1, 0, 1}));
    }

    void textsAndBlobsHaveTheirLengthAndDiffer() {
        for (const std::size_t length : {0, 1, 4096, 4097, 200'000}) {
            QCOMPARE(ValueSource("text(" + std::to_string(length) + ")").draw<std::string_view>().size(), length);
            QCOMPARE(ValueSource("blob(" + std::to_string(length) + ")").draw<sqlite::Blob>().size(), length);
        }
        for (const char* generator : {"text(12)", "uuid()"}) {
            ValueSource source(generator);
            std::set<std::string> seen;
            for (int i = 0; i < 20'000; ++i) {
                QVERIFY(seen.emplace(source.draw<std::string_view>()).second);
            }
        }
        const QRegularExpression version4("^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$");
        QVERIFY(version4.match(QString::fromStdString(std::string(ValueSource("uuid()").draw<std::string_view>())))
                    .hasMatch());
    }

    void aColumnTooLargeToKeepIsSampledEvenly() {
        constexpr std::size_t valueBytes = 256 << 10;
        ColumnSample sample;
        Random random(1);
        std::string value(valueBytes, ' ');
        for (int row = 0; row < 1024; ++row) {
            value[0] = row < 512 ? 'a' : 'b';
            sample.offer(std::array{sqlite::ValueView(std::string_view(value))}, random);
        }
        QCOMPARE(sample.size(), 256U);
        int fromTheSecondHalf = 0;
        for (std::size_t index = 0; index < sample.size(); ++index) {
            fromTheSecondHalf += std::get<std::string_view>(sample[index])[0] == 'b' ? 1 : 0;
        }
        QVERIFY(std::abs(fromTheSecondHalf - 128) < 28);
    }
};

const RegisterSuite<ParameterTest> parameterTest;

} // namespace pragmascope::test

#include "parameter_test.moc"
