from ..text.templating import render as render
