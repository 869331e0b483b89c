from django.urls import path

from . import adding, doubts, grid, groups, questions, scores

urlpatterns = [
    path("groups/", groups.group_list, name="groups"),
    path("groups/new/", groups.group, name="new_group"),
    path("groups/<int:pk>/", groups.group, name="group"),
    path("groups/<int:pk>/export/", groups.export, name="export_group"),
    path("groups/<int:pk>/delete/", groups.delete, name="delete_group"),
    path("<uuid:pk>/results/", adding.start, name="start_results"),
    path("<uuid:pk>/answer-sheet.pdf", adding.answer_sheet, name="answer_sheet"),
    path("results/<int:pk>/", scores.overview, name="results"),
    path("results/<int:pk>/add/", adding.add_work, name="add_work"),
    path("results/<int:pk>/take-back/<int:upload_id>/", adding.take_back, name="take_back_work"),
    path("results/<int:pk>/delete/", adding.delete, name="delete_results"),
    path("results/<int:pk>/doubts/", doubts.desk, name="doubts"),
    path("results/<int:pk>/sheets/<int:script_id>/", doubts.picture, name="sheet_picture"),
    path("results/<int:pk>/marks/", grid.grid, name="type_marks"),
    path("results/<int:pk>/marks/cell/", grid.cell, name="type_mark"),
    path("results/<int:pk>/questions/", questions.question_list, name="result_questions"),
    path("results/<int:pk>/questions/<int:question_id>/", questions.question, name="result_question"),
    path("results/<int:pk>/student/", scores.student, name="student"),
    path("results/<int:pk>/progress/", scores.progress, name="progress"),
    path("results/<int:pk>/files/<str:name>", scores.file, name="results_file"),
    path("results/<int:pk>/worksheet/", scores.worksheet, name="worksheet"),
]
