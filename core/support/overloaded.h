#pragma once

namespace pragmascope {

/// Makes one visitor for std::visit out of several lambdas.
template <class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};

template <class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

} // namespace pragmascope
