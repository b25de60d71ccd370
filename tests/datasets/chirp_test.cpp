#include "core/datasets/built_in.h"
#include "core/datasets/words.h"
#include "core/protocol/dataset_sizes.h"
#include "core/sql/built_in_operations.h"
#include "tests/support/checks.h"
#include "tests/support/folders.h"

#include <QCryptographicHash>

namespace pragmascope::test {
namespace {

constexpr double scale = 0.002;

class Chirp {
public:
    explicit Chirp(std::int64_t seed = 1, int rowsPerInsert = 200) {
        generateChirp(connection_, {"chirp", scale, seed}, [](const Progress&) {}, rowsPerInsert);
    }

    sqlite::Connection* operator->() { return &connection_; }

    QByteArray digestOfRows() {
        QCryptographicHash digest(QCryptographicHash::Sha1);
        for (const char* rows :
             {"SELECT format('%d %s %s %s %d;', id, handle, display_name, bio, created_at) FROM users ORDER BY id",
              "SELECT format('%d %d %s %d;', id, user_id, body, created_at) FROM posts ORDER BY id",
              "SELECT format('%d %d %d;', follower_id, followee_id, created_at) FROM follows ORDER BY 1",
              "SELECT format('%d %d %d;', post_id, user_id, created_at) FROM likes ORDER BY 1"}) {
            for (const PragmaValue& row : connection_.prepare(rows).firstColumn()) {
                digest.addData(QByteArrayView(std::get<std::string>(row)));
            }
        }
        return digest.result().toHex();
    }

    /// With every parameter at the top of its range, which is where the generator and an operation could disagree.
    std::int64_t rowsReadOrWrittenBy(const OperationSpec& operation) {
        sqlite::Statement statement = connection_.prepare(operation.sql.at(0).text);
        for (const ParameterSpec& parameter : operation.parameters) {
            if (parameter.generator == Generator::Text) {
                statement.bind(statement.indexOf(parameter.name), "hello");
            } else {
                statement.bind(statement.indexOf(parameter.name), parameter.high);
            }
        }
        const std::int64_t rows = std::ssize(statement.firstColumn());
        return operation.activity == Activity::Write ? connection_.queryInteger("SELECT changes()") : rows;
    }

private:
    TemporaryFolder folder_;
    sqlite::Connection connection_{folder_ / "chirp.sqlite", sqlite::OpenMode::Create};
};

} // namespace

class ChirpTest : public QObject {
    Q_OBJECT

private slots:
    void rowsDependOnTheSeedAlone() {
        const QByteArray digest = Chirp().digestOfRows();
        QCOMPARE(Chirp(1, 1).digestOfRows(), digest);
        QCOMPARE(Chirp(1, 7).digestOfRows(), digest);
        QVERIFY(Chirp(2).digestOfRows() != digest);
    }

    // If the rows are meant to change, raise generatorsVersion with the digest, or users will keep their old cached
    // files.
    void rowsAreThoseOfThisVersion() {
        QCOMPARE(generatorsVersion, 1);
        QCOMPARE(Chirp().digestOfRows(), "37424329ae36d9b0ab7f91bf16cc6d58ed1177f9");
    }

    void isSoundAndOfTheStatedSize() {
        Chirp chirp;
        QCOMPARE(chirp->queryInteger("SELECT count(*) FROM users"), ChirpSize(scale).users);
        QCOMPARE(chirp->queryInteger("SELECT count(*) FROM posts"), ChirpSize(scale).posts);
        QCOMPARE(chirp->queryInteger("SELECT count(*) FROM follows WHERE follower_id = followee_id"), 0);
        QCOMPARE(chirp->pragma("integrity_check"), PragmaValue("ok"));
        QVERIFY(!chirp->pragma("foreign_key_check"));
    }

    void everyOperationFindsItsRows() {
        Chirp chirp;
        chirp->setPragma("foreign_keys", 1);
        const std::vector<OperationSpec> operations = builtInOperations({"chirp", scale});
        QCOMPARE(std::ssize(operations), 5);
        for (const OperationSpec& operation : operations) {
            QCOMPARE(chirp.rowsReadOrWrittenBy(operation), operation.name == "timeline" ? 20 : 1);
        }
        QCOMPARE(chirp.rowsReadOrWrittenBy(operations.back()), 0); // The same like again.
    }

    void wordsHaveTheLengthAskedFor() {
        Random random(1);
        for (const std::int64_t length : {0, 1, 200, 65536}) {
            for (int i = 0; i < 1000; ++i) {
                QCOMPARE(std::ssize(randomWords(random, length, length)), length);
            }
        }
    }
};

const RegisterSuite<ChirpTest> chirpTest;

} // namespace pragmascope::test

#include "chirp_test.moc"
