#include "core/sandbox/page_owners.h"

#include "core/sandbox/file_bytes.h"

#include <algorithm>
#include <array>

namespace pragmascope::sandbox {
namespace {

struct Tree {
    OwnedPages owner;
    std::uint32_t root = 0;
};

// A row of sqlite_schema has a type, a name, a table, a root page and the SQL.
Tree treeNamedBy(std::string_view record, TextEncoding encoding) {
    std::size_t at = 0;
    std::size_t body = varintAt(record, at);
    std::array<std::string_view, 5> fields;
    for (std::string_view& field : fields) {
        field = record.substr(std::min(body, record.size()), bytesOfSerialType(varintAt(record, at)));
        body += field.size();
    }
    const OwnerKind kind = utf8Of(fields[0], encoding) == "table" ? OwnerKind::Table : OwnerKind::Index;
    return {{utf8Of(fields[1], encoding), kind, utf8Of(fields[4], encoding)},
            fields[3].size() <= 4 ? numberAt(fields[3], 0, fields[3].size()) : 0};
}

class Walker {
public:
    Walker(const PageSource& source, std::uint32_t pageCount) : source_(source), seen_(pageCount + std::size_t{1}) {}

    std::vector<OwnedPages> walk() {
        const std::string first(source_(1));
        if (first.size() < fileHeaderBytes) {
            return {};
        }
        usable_ = first.size() - numberAt(first, 20, 1);
        encoding_ = encodingIn(first);
        std::vector<Tree> trees;
        walkTree({{"schema", OwnerKind::Table, "CREATE TABLE schema(type, name, tbl_name, rootpage, sql)"}, 1}, &trees);
        for (const Tree& tree : trees) {
            walkTree(tree, nullptr);
        }
        walkFreeList(numberAt(first, 32));
        if (const bool autoVacuum = numberAt(first, 52) != 0; autoVacuum) {
            owned_.push_back({"pointer map", OwnerKind::PointerMap});
            for (std::size_t page = 2; page < seen_.size(); page += usable_ / 5 + 1) {
                claim(static_cast<std::uint32_t>(page));
            }
        }
        std::erase_if(owned_, [](const OwnedPages& each) { return each.pages.empty(); });
        return std::move(owned_);
    }

private:
    // Gives the page to the latest owner. Refusing a page that was seen before also ends a loop in a damaged file.
    bool claim(std::uint32_t page) {
        if (page == 0 || page >= seen_.size() || seen_[page]) {
            return false;
        }
        seen_[page] = true;
        owned_.back().pages.push_back(page);
        return true;
    }

    // `named` collects the trees that its rows name.
    void walkTree(const Tree& tree, std::vector<Tree>* named) {
        owned_.push_back(tree.owner);
        for (std::vector pending{tree.root}; !pending.empty();) {
            const std::uint32_t page = pending.back();
            pending.pop_back();
            if (claim(page)) {
                page_ = source_(page);
                walkPage(page == 1 ? fileHeaderBytes : 0, pending, named);
            }
        }
    }

    void walkPage(std::size_t header, std::vector<std::uint32_t>& children, std::vector<Tree>* named) {
        const auto kind = static_cast<TreePage>(numberAt(page_, header, 1));
        const bool interior = isInterior(kind);
        if (!isKnown(kind)) {
            return;
        }
        if (interior) {
            children.push_back(numberAt(page_, header + 8));
        }
        // A damaged page may claim more than it has room to point at.
        const std::size_t cells = std::min<std::size_t>(numberAt(page_, header + 3, 2), page_.size() / 2);
        for (std::size_t cell = 0; cell < cells; ++cell) {
            std::size_t at = numberAt(page_, header + (interior ? 12 : 8) + 2 * cell, 2);
            if (interior) {
                children.push_back(numberAt(page_, at));
                at += 4;
            }
            if (kind != TreePage::TableInterior) {
                walkPayload(kind, at, named);
            }
        }
    }

    void walkPayload(TreePage kind, std::size_t at, std::vector<Tree>* named) {
        const std::uint64_t length = varintAt(page_, at);
        if (kind == TreePage::TableLeaf) {
            varintAt(page_, at); // The rowid.
        }
        const std::size_t local = localBytesOf(length, kind, usable_);
        std::string record(named ? std::string_view(page_).substr(std::min(at, page_.size()), local) : "");
        for (std::uint32_t next = length > local ? numberAt(page_, at + local) : 0; claim(next);) {
            const std::string_view overflow = source_(next);
            next = numberAt(overflow, 0);
            if (named && !overflow.empty()) {
                record += overflow.substr(4, usable_ - 4);
            }
        }
        if (named) {
            named->push_back(treeNamedBy(record, encoding_));
        }
    }

    void walkFreeList(std::uint32_t trunk) {
        owned_.push_back({"free", OwnerKind::Free});
        while (claim(trunk)) {
            const std::string_view page = source_(trunk);
            const std::size_t leaves = std::min<std::size_t>(numberAt(page, 4), page.size() / 4);
            for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
                claim(numberAt(page, 8 + 4 * leaf));
            }
            trunk = numberAt(page, 0);
        }
    }

    const PageSource& source_;
    std::vector<bool> seen_;
    std::size_t usable_ = 0;
    TextEncoding encoding_ = TextEncoding::Utf8;
    std::string page_;
    std::vector<OwnedPages> owned_;
};

} // namespace

std::vector<OwnedPages> pageOwnersOf(const PageSource& source, std::uint32_t pageCount) {
    return Walker(source, pageCount).walk();
}

} // namespace pragmascope::sandbox
