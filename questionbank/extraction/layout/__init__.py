"""What a page's pieces form: tables, figures, columns, code, running text and translations."""
