"""The reader of LaTeX."""


def test_latex_drops_comments_expands_macros_and_follows_input(proofreader):
    proofreader.book.write(
        "part.tex", "% They add up to 10.\n\nSo they add up\nto $\\total$ and 11."
    )
    main = "\\newcommand{\\total}{12}\n\\section{Triangular numbers}\n\\input{part}\n"
    [finding] = proofreader.findings(main, "add up to {total} and", name="main.tex")
    assert finding["message"] == "printed 12, recomputed 10"
    assert (finding["place"]["file"][-8:], finding["place"]["line"]) == ("part.tex", 4)
