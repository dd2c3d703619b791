// B-files and LaTeX, as `table` prints them.
#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

// Its lines but the comments, with commas between them.
std::string terms_of(const std::string& arguments) {
  return shell("lastmove table --format bfile " + arguments + " | grep -v '^#' | paste -sd,").out;
}

TEST(BFile, IndexesASequenceByItsVariable) {
  EXPECT_EQ(terms_of("'kayles n' n=3..6 --value"), "3 3,4 1,5 4,6 3\n");
  EXPECT_EQ(terms_of("'bash:k n' k=2 n=0..4"), "0 0,1 1,2 1,3 0,4 1\n");
  EXPECT_EQ(terms_of("'bash:2 n' n=0..4 --distance"), "0 0,1 1,2 1,3 2,4 3\n");
  EXPECT_EQ(terms_of("'chomp n' n=0..2 --value"), "1 0,2 1\n");
}

TEST(BFile, ReadsAnArrayByWholeAntidiagonals) {
  // OEIS A004481.
  EXPECT_EQ(terms_of("'wythoff a b' a=0..3 b=0..3 --value"),
            "0 0,1 1,2 1,3 2,4 2,5 2,6 3,7 0,8 0,9 3\n");
  EXPECT_EQ(terms_of("'bash:k n' k=1..2 n=2..3 --value"), "1 0,2 1,3 2\n");
}

TEST(BFile, CountsAnyOtherTermsFromOne) {
  EXPECT_EQ(terms_of("'fibonacci n' n=1..9 --only lose"), "1 1,2 2,3 3,4 5,5 8\n");
  EXPECT_EQ(terms_of("'chomp a b' a=1..2 b=1..2 --value"), "1 1,2 0,3 2\n");
  EXPECT_EQ(terms_of("'nim n' n=1,5..6 --value"), "1 1,2 5,3 6\n");
  EXPECT_EQ(terms_of("'nim a b' a=1..2 b=1..2 --unordered --value"), "1 0,2 3,3 0\n");
}

TEST(BFile, NeverGoesOnPastAGap) {
  const auto run = shell(
      "lastmove table 'fibonacci (n == 2 and 1 << 30 or n) + nim 0' n=1..3 --value --format bfile");
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.out, testing::EndsWith("\n1 0\n# 2 unknown\n"));
  EXPECT_THAT(shell("lastmove table 'bash:(abs(n)) 5' n=-1..1 --format bfile").err,
              HasSubstr("n=0 is no position"));
  EXPECT_EQ(shell("lastmove table 'nim n' n=1..3 --value --distance --format bfile").code, 2);
}

TEST(Latex, SetsAGridAndLeavesOutWhatIsNoMember) {
  EXPECT_EQ(shell("lastmove table 'nim a b' a=1..2 b=1..2 --unordered --value --format latex").out,
            R"(% Grundy values of nim a b
\noindent\begin{tabular}{r|rr}
$a$\,\textbackslash\,$b$ & 1 & 2 \\
\hline
1 & 0 & 3 \\
2 & & 0 \\
\end{tabular}
)");
}

TEST(Latex, KeepsNamesAsTextAndEachTabularToAPage) {
  const std::string out =
      shell("lastmove table 'nim my_heaps' 'my_heaps=[1..7]x2' --format latex").out;
  EXPECT_THAT(out, HasSubstr(R"(\texttt{my\symbol{95}heaps} & outcome \\)"));
  EXPECT_THAT(out, HasSubstr("$[6,5]$ & win \\\\\n\\end{tabular}\n"));
  EXPECT_THAT(out, testing::EndsWith("$[7,7]$ & lose \\\\\n\\end{tabular}\n"));
}

}  // namespace
}  // namespace lastmove::test
