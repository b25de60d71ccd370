#pragma once

namespace pragmascope {

/// Makes one visitor for std::visit out of several lambdas.
template <class... Visitors>
struct Overloaded : Visitors... { // NOLINT(misc-multiple-inheritance): that is the idiom
    using Visitors::operator()...;
};

template <class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

} // namespace pragmascope
